import { maxBy } from "../../lib/collections.ts";

export function countsOf<T>(items: Iterable<T>): Map<T, number> {
  const counts = new Map<T, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

export function commonest<T>(items: Iterable<T>): { value: T; count: number } | undefined {
  const best = maxBy(countsOf(items), ([, count]) => count);
  return best && { value: best[0], count: best[1] };
}

export function countOf<T>(items: T[], test: (item: T, n: number) => unknown): number {
  let count = 0;
  for (let n = 0; n < items.length; n++) if (test(items[n] as T, n)) count++;
  return count;
}

/** 0 for no items. */
export function shareOf<T>(items: T[], test: (item: T, n: number) => unknown): number {
  return countOf(items, test) / (items.length || 1);
}

/** The number that this share of the others lie below. */
export function quantile(numbers: number[], share: number): number | undefined {
  return Float64Array.from(numbers).sort()[Math.min(Math.floor(numbers.length * share), numbers.length - 1)];
}

/** A new group begins at each item that passes the test. */
export function splitBefore<T>(items: T[], begins: (item: T, before: T, n: number) => unknown): T[][] {
  const groups: T[][] = [];
  for (const [n, item] of items.entries()) {
    if (n === 0 || begins(item, items[n - 1] as T, n)) groups.push([item]);
    else groups.at(-1)?.push(item);
  }
  return groups;
}

/** Where numbers gather, in order, with how many gather at each. */
export function clustersOf(numbers: number[], tolerance: number): { at: number; count: number }[] {
  const clusters: { at: number; count: number }[] = [];
  for (const at of Float64Array.from(numbers).sort()) {
    const last = clusters.at(-1);
    if (last && at - last.at <= tolerance) last.count++;
    else clusters.push({ at, count: 1 });
  }
  return clusters;
}
