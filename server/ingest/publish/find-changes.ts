import { groupBy } from "../../lib/group-by.ts";
import { pinOf } from "../../model/layer/layer.ts";
import type { StoredRecord, VersionChange } from "../../model/source/run.ts";
import type { KnownFeature, NewVersion, Sighting } from "../../store/features/versions.ts";
import type { StagedRecord } from "../../store/runs/staged-records.ts";
import { changeOfPlace } from "./change-of-place.ts";
import { contentOf, distinct, freshIds, pairUp } from "./identity.ts";

// One absence may be the site's hiccup, or a list that shifted between two pages.
export const MISSES_UNTIL_GONE = 2;

export interface ChangeRules {
  source: { name: string; keyEpoch: number };
  volatile: string[];
  /** When the last published run saw the site. */
  lastObservedAt?: string;
  /** Features' ids by staged records', where it is already known which is which. */
  matched?: Map<number, string>;
  /** How many complete runs have now missed a feature that this run did not find. */
  missesOf(feature: KnownFeature): number;
}

/** What a run does to one feature. */
export interface Outcome {
  /** The feature as it will be shown. Left out if it is gone. */
  shown?: StoredRecord;
  before?: KnownFeature;
  version?: NewVersion;
  sighting?: Sighting;
}

/** Compares what a run found with what is published, for the same range of keys. */
export function findChanges(staged: StagedRecord[], known: KnownFeature[], how: ChangeRules): Outcome[] {
  const foundByKey = groupBy(staged, (item) => item.keyHash);
  const knownByKey = groupBy(known, (feature) => feature.keyHash);
  return [...new Set([...foundByKey.keys(), ...knownByKey.keys()])].flatMap((keyHash) => {
    const found = distinct(foundByKey.get(keyHash) ?? [], how.volatile);
    const features = knownByKey.get(keyHash) ?? [];
    const pairs = pairsIn(found, features, how);
    const paired = new Set(pairs.values());
    const ids = freshIds(how.source, keyHash, new Set(features.map((feature) => feature.id)));
    const present = found.map((item): Outcome => {
      const before = pairs.get(item);
      if (before) return seenAgain(item, before, how.volatile);
      return { shown: item, version: { featureId: ids.next().value, change: "added", ...madeOf(item) } };
    });
    const absent = features.filter((feature) => !feature.gone && !paired.has(feature));
    return [...present, ...absent.map((feature) => notSeen(feature, how))];
  });
}

function pairsIn(found: StagedRecord[], features: KnownFeature[], how: ChangeRules): Map<StagedRecord, KnownFeature> {
  const open = new Map(features.map((feature) => [feature.id, feature]));
  const pairs = new Map<StagedRecord, KnownFeature>();
  for (const item of found) {
    const feature = open.get(how.matched?.get(item.id) ?? "");
    if (feature && open.delete(feature.id)) pairs.set(item, feature);
  }
  const rest = found.filter((item) => !pairs.has(item));
  return new Map([...pairs, ...pairUp(rest, [...open.values()], how.volatile)]);
}

function seenAgain(item: StagedRecord, before: KnownFeature, volatile: string[]): Outcome {
  const { id: featureId, fromRun: endsRun, firstSeen } = before;
  const change = changeOf(item, before, volatile);
  if (change) return { shown: item, before, version: { featureId, change, ...madeOf(item), endsRun, firstSeen } };
  const differs = volatile.length > 0 && contentOf(item.record) !== contentOf(before.record);
  return { shown: item, before, sighting: differs ? { featureId, misses: 0, record: item.record } : undefined };
}

function madeOf({ id, geocoding }: StagedRecord): Pick<NewVersion, "stagedId" | "pin"> {
  return { stagedId: id, pin: pinOf(geocoding) };
}

function notSeen(before: KnownFeature, how: ChangeRules): Outcome {
  const misses = how.missesOf(before);
  if (misses >= MISSES_UNTIL_GONE) {
    return { before, version: { featureId: before.id, change: "gone", endsRun: before.fromRun } };
  }
  const lastSeen = before.lastSeen ?? how.lastObservedAt;
  return {
    shown: before,
    before,
    sighting: { featureId: before.id, misses, lastSeen, record: before.latestRecord ?? undefined },
  };
}

function changeOf(item: StoredRecord, before: KnownFeature, volatile: string[]): VersionChange | undefined {
  if (before.gone) return "added";
  const sameRecord = contentOf(item.record, volatile) === contentOf(before.record, volatile);
  const change = changeOfPlace(item, before);
  return sameRecord || change === "moved" ? change : "changed";
}
