import { remember } from "../../lib/collections.ts";
import { append, groupBy } from "../../lib/group-by.ts";
import { fencesOf, quartilesOf } from "./quartiles.ts";

type Fences = [low: number, high: number];

interface Valued {
  value: number;
  group: string | null;
}

/** Fewer values than this say too little about what is usual. */
const MIN_FOR_FENCES = 5;
/** However many share it, an amount this far from the town's is a placeholder or a sale's price. */
const MAX_TIMES_THE_TOWN = 10;

/**
 * The values that are unusual across the town, and also in every area and building that they lie in, with the town's
 * fences. Each is judged against its own group or, where that is small, against all groups.
 */
export function outliersAmong<One extends Valued>(all: One[], localesOf: (one: One) => string[]): Map<One, Fences> {
  const byLocale = new Map<string, One[]>();
  for (const one of all) for (const locale of localesOf(one)) append(byLocale, locale, one);
  const finders = new Map<string, (one: One) => Fences | undefined>();
  const localFences = (locale: string, one: One): Fences | undefined =>
    remember(finders, locale, () => fenceFinder(byLocale.get(locale) ?? []))(one);
  const townFences = fenceFinder(all);
  const [q1, , q3] = quartilesOf(all.map(({ value }) => value));
  const isCredible = (value: number): boolean =>
    q1 <= 0 || isWithin([q1 / MAX_TIMES_THE_TOWN, q3 * MAX_TIMES_THE_TOWN], value);
  const outliers = new Map<One, Fences>();
  for (const one of all) {
    const fences = townFences(one);
    if (!fences || isWithin(fences, one.value)) continue;
    const isUsualThere = localesOf(one).some((locale) => isWithin(localFences(locale, one), one.value));
    if (!isUsualThere || !isCredible(one.value)) outliers.set(one, fences);
  }
  return outliers;
}

function fenceFinder(all: Valued[]): (one: Valued) => Fences | undefined {
  const of = (pool: Valued[]): Fences | undefined =>
    pool.length < MIN_FOR_FENCES ? undefined : fencesOf(pool.map(({ value }) => value));
  const overall = of(all);
  const byGroup = new Map([...groupBy(all, ({ group }) => group)].map(([group, pool]) => [group, of(pool)]));
  return ({ group }) => byGroup.get(group) ?? overall;
}

function isWithin(fences: Fences | undefined, value: number): boolean {
  return fences !== undefined && fences[0] <= value && value <= fences[1];
}
