import { digest } from "../../lib/digest.ts";
import type { ShapeFacts } from "../../model/layer/shape.ts";
import type { DataRecord } from "../../model/record.ts";
import type { SourceSettings } from "../../model/source/source.ts";
import { textAt } from "./recognise/profile.ts";
import { spellingOf } from "./recognise/spelling.ts";

// Past this many pairs, records that share a key and have changed are not compared: they are new.
const MAX_COMPARISONS = 10_000;

/** What tells one record from another, from run to run. */
export interface KeyRule {
  fields: string[];
  /** The geocoded text counts too. */
  withQuery: boolean;
  volatile: string[];
}

interface HasRecord {
  record: DataRecord;
  shape?: ShapeFacts | null;
}

/** With no `key`, a record is known by its first field and its address. */
export function keyRuleOf({ key, address, volatile = [] }: SourceSettings, fields: string[]): KeyRule {
  if (key) return { fields: key, withQuery: false, volatile };
  const first = fields.filter((field) => !volatile.includes(field)).slice(0, 1);
  return { fields: [...new Set([...first, ...(address ?? [])])], withQuery: !address, volatile };
}

/** Letter case, spacing and punctuation around words do not count. A record with no key is known by all of it. */
export function keyHashOf(record: DataRecord, query: string, rule: KeyRule): string {
  const texts = [...rule.fields.map((field) => textAt(record, field)), ...(rule.withQuery ? [query] : [])];
  const parts = texts.map(
    (text) =>
      text
        .normalize("NFKC")
        .toLowerCase()
        .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [],
  );
  return parts.some((words) => words.length) ? digest(parts) : digest(contentOf(record, rule.volatile));
}

/** Equal for records that differ only in volatile fields, or in the order of their fields. */
export function contentOf(record: DataRecord, volatile: string[] = []): string {
  const fields = Object.keys(record).filter((field) => !volatile.includes(field));
  return JSON.stringify(fields.sort().map((field) => [field, record[field]]));
}

/** The same record seen twice is one. The result is in an order that does not depend on the site's. */
export function distinct<T extends HasRecord>(found: T[], volatile: string[]): T[] {
  if (found.length < 2) return found;
  const byContent = new Map<string, T>();
  for (const item of found.toReversed()) byContent.set(wholeOf(item, volatile), item);
  return [...byContent.keys()].sort().map((content) => byContent.get(content) as T);
}

/** Of the records and the known features that share one key, says which is which: equals first, then the most alike. */
export function pairUp<Found extends HasRecord, Known extends HasRecord & { gone: boolean }>(
  found: Found[],
  known: Known[],
  volatile: string[],
): Map<Found, Known> {
  const pairs = new Map<Found, Known>();
  const taken = new Set<Known>();
  const pair = (item: Found, feature: Known | undefined): void => {
    if (!feature || pairs.has(item) || taken.has(feature)) return;
    pairs.set(item, feature);
    taken.add(feature);
  };
  const goneFirst = known.toSorted((a, b) => Number(b.gone) - Number(a.gone));
  const pairEquals = (textOf: (one: HasRecord) => string): void => {
    const open = new Map(goneFirst.flatMap((feature) => (taken.has(feature) ? [] : [[textOf(feature), feature]])));
    for (const item of found) if (!pairs.has(item)) pair(item, open.get(textOf(item)));
  };
  pairEquals((one) => wholeOf(one, volatile));
  if (found.some(({ shape }) => shape)) pairEquals(({ record }) => contentOf(record, volatile));

  const [items, features] = [found.filter((item) => !pairs.has(item)), known.filter((feature) => !taken.has(feature))];
  if (items.length * features.length > MAX_COMPARISONS) return pairs;
  const candidates = items.flatMap((item) =>
    features.map((feature) => ({
      item,
      feature,
      score: likeness(item.record, feature.record) - Number(feature.gone) / 2,
    })),
  );
  for (const { item, feature } of candidates.sort((a, b) => b.score - a.score)) pair(item, feature);
  return pairs;
}

/** Yields the ids that a key can give to new features, the plain one first. */
export function* freshIds(
  source: { name: string; keyEpoch: number },
  keyHash: string,
  used: Set<string>,
): Generator<string, never> {
  for (let n = 0; ; n++) {
    const id = digest(source.name, source.keyEpoch, keyHash, n);
    if (!used.has(id)) yield id;
  }
}

/** Rows that are alike in every value are still two, if each has a shape of its own. */
function wholeOf({ record, shape }: HasRecord, volatile: string[]): string {
  return contentOf(record, volatile) + (shape?.kind === "own" ? shape.digest : "");
}

function likeness(a: DataRecord, b: DataRecord): number {
  return Object.keys(a).filter((field) => spellingOf(textAt(a, field)) === spellingOf(textAt(b, field))).length;
}
