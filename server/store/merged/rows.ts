import { digest } from "../../lib/digest.ts";
import { type Layer, pinOf } from "../../model/layer/layer.ts";
import type { MergedRow, MergedView } from "../../model/layer/merged.ts";
import { asJson, BATCH_ROWS, type Sql } from "../db/database.ts";
import { readRows } from "../db/in-batches.ts";
import { scanInOrder } from "../features/scan-versions.ts";
import { featuresSql } from "../layers/features-sql.ts";
import { mergedAfterSql, standsAtSql } from "../layers/merged-sql.ts";
import { AS_WRITER } from "./views.ts";

type Moment = Pick<MergedView, "viewId" | "at">;

export type ToldRow = Pick<MergedRow, "id" | "record" | "facts" | "story">;

export interface Writing extends Moment {
  writer: string;
  /** The moment of the next snapshot, whose rows must stay as they are. */
  until?: Date;
  /** The layer that shapes are copied from, and a mark of each feature's version, where it has any. */
  shapes?: { layer: Layer; versions: Map<string, number> };
}

/** Rows are wide, with their stories. */
const ROWS_PER_WRITE = BATCH_ROWS / 2;
const KEPT =
  "digest, is_closed, listings, record, query, geocoding, geom, shape, shape_kind, url, first_seen, last_seen, seen_by, facts, story";

/** Each row's id with those of its listings. */
export async function readLedger(sql: Sql, moment: Moment): Promise<[id: string, listings: string[]][]> {
  return (await readPairs(sql, moment, "listings")).map(([id, listings]) => [id, listings.split(" ")]);
}

/** Makes these the view's rows from a moment on, by writing only those that differ. False if the lease was lost. */
export async function writeRows(sql: Sql, writing: Writing, rows: MergedRow[]): Promise<boolean> {
  const stored = new Map(await readPairs(sql, writing, "digest"));
  let batch: object[] = [];
  for (const row of rows) {
    const feature = row.story.listings.find(({ id }) => id === row.story.locatedBy)?.feature ?? "";
    const [own, was] = [digest(row, writing.shapes?.versions.get(feature)), stored.get(row.id)];
    stored.delete(row.id);
    if (own === was) continue;
    const [lon, lat] = pinOf(row.geocoding) ?? [];
    const listings = row.story.listings.map(({ id }) => id).join(" ");
    batch.push({ ...row, digest: own, isClosed: row.facts.status === "closed", listings, feature, lon, lat });
    if (batch.length < ROWS_PER_WRITE) continue;
    if (!(await replace(sql, writing, batch))) return false;
    batch = [];
  }
  const rest = batch.concat([...stored.keys()].map((id) => ({ id })));
  for (let start = 0; start < rest.length; start += ROWS_PER_WRITE)
    if (!(await replace(sql, writing, rest.slice(start, start + ROWS_PER_WRITE)))) return false;
  return true;
}

/** Open or closed. One that the view lacks is left out. */
export async function rowsById(sql: Sql, moment: Moment, ids: string[]): Promise<ToldRow[]> {
  const batches: ToldRow[][] = [];
  for (let start = 0; start < ids.length; start += BATCH_ROWS) {
    const query = `select wanted.id, record, facts, story from unnest($1::text[]) wanted (id), lateral (
      select * from merged_rows r where r.feature_id = wanted.id and ${standsAtSql(moment)} limit 1) r`;
    batches.push(await readRows<ToldRow>(sql, query, "id", [ids.slice(start, start + BATCH_ROWS)]));
  }
  return batches.flat();
}

/** The ids of the rows that may differ between two moments. Within one view, it reads only those. */
export async function idsBetween(sql: Sql, one: Moment, other: Moment): Promise<string[]> {
  if (one.viewId !== other.viewId) {
    const [ones, others] = [
      new Map(await readPairs(sql, one, "digest")),
      new Map(await readPairs(sql, other, "digest")),
    ];
    return [...new Set([...ones.keys(), ...others.keys()])].filter((id) => ones.get(id) !== others.get(id));
  }
  const [row] = await sql.query<{ ids: string | null }>(
    `select string_agg(feature_id, ' ') as ids from (
       select feature_id from merged_rows where view_id = $1 and from_at > $2 and from_at <= $3 union
       select feature_id from merged_rows where view_id = $1 and until_at > $2 and until_at <= $3 and until_at < 'infinity') r`,
    [one.viewId, ...[one.at, other.at].sort((a, b) => Number(a) - Number(b))],
  );
  return row?.ids?.split(" ") ?? [];
}

/** A source that is removed takes its values out of the stored rows. Names and addresses stay, to say what has gone. */
export async function forgetSource(tx: Sql, layer: string, source: string): Promise<void> {
  await tx.query(
    `update merged_rows set record = only_fields(record, '{name,address}'), query = '', url = '',
       facts = (facts::jsonb - 'conflicts')::json, story = (story::jsonb || '{"conflicts": []}')::json
     where view_id in (select id from merged_views where layer = $1) and story::jsonb @> $2::text::jsonb`,
    [layer, JSON.stringify({ listings: [{ source }] })],
  );
}

async function readPairs(sql: Sql, moment: Moment, column: "digest" | "listings"): Promise<[string, string][]> {
  const batches: [string, string][][] = [];
  const list = `select json_agg(array[feature_id, ${column}]) from v`;
  for await (const batch of scanInOrder<[string, string]>(
    sql,
    (after) => mergedAfterSql(moment, after, 5 * BATCH_ROWS),
    list,
  ))
    batches.push(batch);
  return batches.flat();
}

/** One statement, so that no other snapshot is ever seen without a row. An item with only an id removes its row. */
async function replace(sql: Sql, { viewId, writer, at, until, shapes }: Writing, items: object[]): Promise<boolean> {
  const shaped = shapes
    ? `select shape, shape_kind from ${featuresSql(shapes.layer)} f where f.feature_id = n.feature limit 1`
    : "select null::geometry as shape, null as shape_kind";
  const owned = await sql.query(
    `with own as (${AS_WRITER}),
     span as (select $3::timestamptz as first, coalesce($4::timestamptz, 'infinity') as last),
     news as materialized (
       select n.* from own, json_to_recordset($5) as n (id text, digest text, "isClosed" boolean, listings text, record json,
         query text, geocoding json, lon float8, lat float8, feature text, url text, "firstSeen" timestamptz,
         "lastSeen" timestamptz, "seenBy" text[], facts json, story json)),
     old as (
       delete from merged_rows where ctid = any(array(
         select r.ctid from span, news n, lateral (
           select ctid, from_at, until_at from merged_rows where view_id = $1 and feature_id = n.id offset 0) r
         where r.from_at < last and r.until_at > first))
       returning *),
     written as (
       insert into merged_rows (view_id, feature_id, from_at, until_at, ${KEPT})
       select view_id, feature_id, from_at, first, ${KEPT} from old, span where from_at < first
       union all
       select view_id, feature_id, last, until_at, ${KEPT} from old, span where until_at > last
       union all
       select $1, id, first, last, digest, "isClosed", listings, record, query, geocoding,
         ST_SetSRID(ST_MakePoint(lon, lat), 4326), shape, shape_kind, url, "firstSeen", "lastSeen", "seenBy", facts, story
       from span, news n left join lateral (${shaped}) shaped on true where digest is not null)
     select id from own`,
    [viewId, writer, at, until ?? null, asJson(items)],
  );
  return owned.length > 0;
}
