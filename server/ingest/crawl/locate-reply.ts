import { deserialize } from "node:v8";
import { Decisions } from "../../geocode/decisions.ts";
import type { Gazetteer } from "../../geocode/index/gazetteer.ts";
import { unmatched } from "../../geocode/score/decide.ts";
import type { DataRecord } from "../../model/record.ts";
import type { FoundRecord } from "../../model/source/run.ts";
import { textMasker } from "../../model/source/secrets.ts";
import type { Sql } from "../../store/db/database.ts";
import { listDecisions } from "../../store/features/decisions.ts";
import { type PackedRecords, packRecords } from "../../store/runs/staged-records.ts";
import type { Geocode, Reply } from "../kinds/kind.ts";
import { keyHashOf } from "../publish/identity.ts";
import { withShapeApart } from "../shapes.ts";
import { storedGazetteer } from "../stored-gazetteer.ts";
import { besideGazetteer } from "../threads.ts";
import { type Reader, replyReaderOf } from "./reader.ts";

/** Finishes a reply's records, and gives each its location and its key. */
export const locateReply = besideGazetteer(import.meta.url, locate);

/** The same, from serialised replies to the texts that stage their records. */
export const locatePacked = besideGazetteer(import.meta.url, locateAndPack);

const standing = new WeakMap<Gazetteer, { key: string; decisions: Decisions }>();

async function locate(
  sql: Sql,
  reader: Reader,
  { records, shapes, completes, points }: Pick<Reply, "records" | "shapes" | "completes" | "points">,
): Promise<FoundRecord[]> {
  const [source, geocode] = [await replyReaderOf(sql, reader), await geocodeFor(sql, reader)];
  const mask = reader.secrets.length ? recordMasker(reader.secrets) : undefined;
  return records.map((read, at) => {
    const whole = (completes && source.complete?.(geocode, completes, read, points)) ?? read;
    const record = mask?.(whole) ?? whole;
    const { query, geocoding } = source.locate(geocode, record, points);
    return {
      keyHash: keyHashOf(record, query, reader.rule),
      record,
      query,
      ...withShapeApart(geocoding, shapes?.[at]),
    };
  });
}

async function locateAndPack(
  sql: Sql,
  reader: Reader,
  replies: (Uint8Array | undefined)[],
): Promise<(PackedRecords | undefined)[]> {
  const packed = [];
  for (const reply of replies) packed.push(reply && packRecords(await locate(sql, reader, deserialize(reply))));
  return packed;
}

async function geocodeFor(sql: Sql, { referenceRevision, decisionsKey: key }: Reader): Promise<Geocode> {
  const gazetteer = await storedGazetteer(sql, referenceRevision);
  if (!gazetteer) return () => ({ query: "", geocoding: unmatched("no-reference") });
  const held = standing.get(gazetteer);
  const decisions = held?.key === key ? held.decisions : new Decisions(gazetteer, await listDecisions(sql));
  standing.set(gazetteer, { key, decisions });
  return (locate) => {
    const { query, geocoding } = locate(gazetteer);
    return { query, geocoding: decisions.apply(query, geocoding) };
  };
}

function recordMasker(secrets: string[]): (record: DataRecord) => DataRecord {
  const mask = textMasker(secrets);
  return (record) =>
    JSON.parse(JSON.stringify(record), (_, value) => (typeof value === "string" ? mask(value) : value));
}
