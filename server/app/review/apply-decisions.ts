import { parseAddress } from "../../address/parse-address.ts";
import { automaticOf, Decisions } from "../../geocode/decisions.ts";
import type { Gazetteer } from "../../geocode/index/gazetteer.ts";
import { locateRecord } from "../../geocode/locate-record.ts";
import type { Context } from "../../ingest/context.ts";
import { publishPins } from "../../ingest/publish/follow-town/publish-pins.ts";
import { afterRepin, type Repin, repinOf } from "../../ingest/publish/follow-town/repin.ts";
import { neededGazetteer } from "../../ingest/stored-gazetteer.ts";
import { besideGazetteer } from "../../ingest/threads.ts";
import type { Decision } from "../../model/town/decision.ts";
import type { Geocoding } from "../../model/town/geocoding.ts";
import type { Sql } from "../../store/db/database.ts";
import { readSetting } from "../../store/db/settings.ts";
import { listDecisions } from "../../store/features/decisions.ts";
import { type Pinning, sourcesBehind } from "../../store/features/repin.ts";
import { featuresToDecide, type GeocodedFeature, markDecided } from "../../store/features/review.ts";
import { lockSource } from "../../store/runs/runs.ts";

/**
 * Brings the published layers up to the decisions, with no crawl. Each source that changes gets a run of its own, so
 * that an earlier date still reads as it did. A source that is busy catches up when its run ends.
 */
export async function applyDecisions(context: Context, sourceId?: number): Promise<void> {
  const { db } = context;
  const lagging = await sourcesBehind(db, "decisions", sourceId);
  if (!lagging.length) return;
  // In this order: an alias is in the gazetteer before its decision is stored.
  const all = await listDecisions(db);
  if (!(await readSetting(db, "town"))) return;
  const revision = all.reduce((highest, decision) => Math.max(highest, decision.revision), 0);
  for (const source of lagging) {
    const pins = await changesIn(db, source, all);
    const isCurrent = async (tx: Sql): Promise<boolean> =>
      (await sourcesBehind(tx, "decisions", source.id))[0]?.runId === source.runId;
    const after = { ...afterRepin(source, pins), decidedUntil: revision };
    const isDone = pins.length
      ? await publishPins(db, { after, pins, trigger: "review", isCurrent })
      : await db.transaction(async (tx) => {
          await lockSource(tx, source.id);
          return (await isCurrent(tx)) && markDecided(tx, source.runId, revision).then(() => true);
        });
    if (!isDone) await applyDecisions(context, source.id);
  }
}

const changesIn = besideGazetteer(import.meta.url, findChanges);

async function findChanges(sql: Sql, source: Pinning, all: Decision[]): Promise<Repin[]> {
  const gazetteer = await neededGazetteer(sql);
  const decisions = new Decisions(gazetteer, all);
  const news = all.filter(({ revision }) => revision > source.decidedUntil);
  const texts = news.map((decision) => telltaleOf(gazetteer, decision));
  const aliased = texts.filter((_, at) => news[at]?.choice.kind === "alias");
  const changed = (feature: GeocodedFeature): Repin[] => {
    const { query, geocoding: before } = feature;
    const isAliased = aliased.some((text) => query.toLowerCase().includes(text));
    const geocoding = decisions.apply(query, isAliased ? afresh(gazetteer, query, automaticOf(before)) : before);
    return repinOf(feature, { query, geocoding });
  };
  const changes: Repin[] = [];
  for await (const batch of featuresToDecide(sql, source.runId, texts)) changes.push(...batch.flatMap(changed));
  return changes;
}

/** Digits or letters that the address has however it is spelt, by which most pinned features need not be read. */
function telltaleOf({ town, vocabulary }: Gazetteer, { address, choice }: Decision): string {
  const text = (choice.kind === "alias" ? choice.alias : address).toLowerCase();
  const number = choice.kind === "alias" ? undefined : parseAddress(address, town).houseNumber?.match(/\d+/)?.[0];
  const words = (text.match(/[a-z]+/g) ?? []).filter((word) => !vocabulary.types.has(word));
  return number ?? words.sort((a, b) => b.length - a.length)[0] ?? "";
}

/** The text alone cannot give again what the page's coordinates, or its other addresses, gave. */
function afresh(gazetteer: Gazetteer, query: string, before: Geocoding): Geocoding {
  if (/^(blurred.*|page-coordinates|file-coordinates|several-addresses)$/.test(before.reason)) return before;
  const { geocoding } = locateRecord(gazetteer, { query }, { addressFields: ["query"] });
  return before.status === "matched" && geocoding.status === "ambiguous" ? before : geocoding;
}
