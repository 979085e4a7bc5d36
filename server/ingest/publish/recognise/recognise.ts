import { groupBy } from "../../../lib/group-by.ts";
import type { DataRecord } from "../../../model/record.ts";
import type { Turnover } from "../../../model/source/run.ts";
import type { SourceSettings } from "../../../model/source/source.ts";
import type { Sql } from "../../../store/db/database.ts";
import { readingAhead } from "../../../store/db/in-batches.ts";
import { estimateKnown, type KnownFeature, readKnown } from "../../../store/features/versions.ts";
import { type KeyRange, keyRanges, type StagedRecord } from "../../../store/runs/staged-records.ts";
import type { Source } from "../../../store/sources/sources.ts";
import { distinct, type KeyRule, keyHashOf } from "../identity.ts";
import { matchLeftovers } from "./match-leftovers.ts";
import { pairByValues } from "./pair-by-values.ts";
import { profiler } from "./profile.ts";
import { type Renames, renamesIn, withNewNames } from "./renames.ts";
import { countMove, noTurnover } from "./turnover.ts";

/** The records of a run, or of a file that is being previewed. */
export interface Arrivals {
  rows: number;
  read(range: KeyRange): Promise<StagedRecord[]>;
  rule: KeyRule;
  settings: Partial<Pick<SourceSettings, "address" | "archive">>;
  /** They were cut from their pages by another wrapper than the published ones were. */
  isRetaught: boolean;
}

/** Which record is which feature, where their keys do not say. It changes nothing until the run is published. */
export interface Recognition {
  /** The feature's id, by the staged record's. */
  matched: Map<number, string>;
  /** The features whose stored key must change, with the new one. */
  rekeyed: KnownFeature[];
  /** The ids of features that a record with another key is taking the place of. */
  lookalikes: Set<string>;
  renames: Renames;
  turnover: Turnover;
}

const SAMPLE_RECORDS = 500;

/** Only the records that their keys leave unpaired are held in memory: all of them, when the key is another. */
export async function recognise(sql: Sql, source: Source, arrivals: Arrivals): Promise<Recognition> {
  const { rule, settings, isRetaught } = arrivals;
  const turnover = noTurnover();
  const isNewRule = source.keyRule !== JSON.stringify(rule);
  const { items, features, sample } = await pairByKeys(sql, source, arrivals, isNewRule, turnover);

  const sampleOf = (side: 0 | 1, left: { record: DataRecord }[]): DataRecord[] => [
    ...sample.map((pair) => pair[side]),
    ...left.slice(0, SAMPLE_RECORDS).map(({ record }) => record),
  ];
  const [ofOld, ofNew] = [profiler(sampleOf(0, features)), profiler(sampleOf(1, items))];
  const found = (features.length ? items : []).map((item) => ({ ...item, profile: ofNew(item), gone: false }));
  const old = (items.length || isNewRule ? features : []).map((feature) => ({ feature, profile: ofOld(feature) }));
  const alike = pairByValues(
    found.slice(0, SAMPLE_RECORDS),
    old.filter(({ feature }) => !feature.gone),
  );
  const renames = renamesIn([...sample, ...[...alike].map(([now, then]) => pairOf(then.feature, now))]);

  // A key's hash is of its values, so it holds through a rename. That keeps it right for features that left long ago.
  const keepsHashes = !isNewRule || isRenamed(source.keyRule, rule, renames);
  const known = old.map(({ feature, profile }) => {
    const record = withNewNames(feature.record, renames);
    const keyHash = keepsHashes ? feature.keyHash : keyHashOf(record, feature.query, rule);
    const values = profile.values.map((value) => ({ ...value, field: renames.get(value.field) ?? value.field }));
    // A new case is never taken for one that an archive keeps, however alike they are.
    const isArchived = Boolean(settings.archive) && feature.lastSeen !== null;
    return {
      feature,
      record,
      shape: feature.shape,
      keyHash,
      profile: { ...profile, values },
      gone: feature.gone || isArchived,
    };
  });
  const how = { rule, address: settings.address ?? [], isReread: isNewRule || isRetaught, isRetaught };
  const { pairs, lookalikes: alikes } = matchLeftovers(found, known, how);
  const lookalikes = settings.archive && !how.isReread ? [] : alikes;

  const newKeys = new Map(known.map(({ feature, keyHash }) => [feature, keyHash]));
  for (const [item, { feature }] of pairs) {
    newKeys.set(feature, item.keyHash);
    countKept(turnover, feature, item);
  }
  turnover.lookalikes = lookalikes.length;
  turnover.missing =
    features.filter(({ gone }) => !gone).length - [...pairs.values()].filter(({ feature }) => !feature.gone).length;
  return {
    matched: new Map([...pairs].map(([item, { feature }]) => [item.id, feature.id])),
    rekeyed: [...newKeys].flatMap(([feature, keyHash]) => (keyHash === feature.keyHash ? [] : { ...feature, keyHash })),
    lookalikes: new Set(lookalikes.map(({ feature }) => feature.id)),
    renames,
    turnover,
  };
}

/** Counts the records that have a live feature's key to themselves, and gives the rest. */
async function pairByKeys(
  sql: Sql,
  source: Source,
  { rows, read, rule }: Arrivals,
  isNewRule: boolean,
  turnover: Turnover,
): Promise<{ items: StagedRecord[]; features: KnownFeature[]; sample: [DataRecord, DataRecord][] }> {
  const [items, features, sample]: [StagedRecord[], KnownFeature[], [DataRecord, DataRecord][]] = [[], [], []];
  const ranges = source.publishedRunId ? keyRanges(Math.max(rows, await estimateKnown(sql, source.id))) : [];
  const batches = readingAhead(
    ranges,
    async (range) => [await readKnown(sql, source, range), await read(range)] as const,
  );
  for await (const [published, arrived] of batches) {
    const known = groupBy(published, ({ keyHash }) => keyHash);
    for (const [keyHash, staged] of groupBy(arrived, (item) => item.keyHash)) {
      const [found, [feature, twin] = []] = [distinct(staged, rule.volatile), known.get(keyHash)];
      if (isNewRule || found.length > 1 || !feature || feature.gone || twin) {
        for (const item of found) items.push(item);
        continue;
      }
      known.delete(keyHash);
      countKept(turnover, feature, staged[0]);
      if (sample.length < SAMPLE_RECORDS) sample.push(pairOf(feature, staged[0]));
    }
    for (const group of known.values()) for (const feature of group) features.push(feature);
  }
  return { items, features, sample };
}

function countKept(turnover: Turnover, feature: KnownFeature, item: StagedRecord): void {
  if (feature.gone) return;
  turnover.kept++;
  countMove(turnover, feature.geocoding, item.geocoding);
}

function pairOf(feature: KnownFeature, item: StagedRecord): [DataRecord, DataRecord] {
  return [feature.record, item.record];
}

function isRenamed(stored: string | null, { fields, withQuery }: KeyRule, renames: Renames): boolean {
  const old: KeyRule | null = JSON.parse(stored ?? "null");
  const renamed = old?.fields.map((field) => renames.get(field) ?? field);
  return old?.withQuery === withQuery && JSON.stringify(renamed) === JSON.stringify(fields);
}
