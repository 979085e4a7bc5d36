import { firstIndexWhere, maxBy, remember, rememberRecent } from "../lib/collections.ts";
import { groupBy } from "../lib/group-by.ts";

/** Works something out once for each object, for as long as the object lives. */
export function perObject<K extends object, V>(make: (key: K) => V): (key: K) => V {
  const store = new WeakMap<K, V>();
  return (key) => remember(store, key, () => make(key));
}

/** Learning compiles thousands of patterns, and a server learns for months. */
const MAX_REMEMBERED_TEXTS = 5000;

export function perText<V>(make: (text: string) => V): (text: string) => V {
  const store = new Map<string, V>();
  return (text) => rememberRecent(store, text, () => make(text), MAX_REMEMBERED_TEXTS);
}

export function unique<T>(items: T[]): T[] {
  return [...new Set(items)];
}

export function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

export function mean(numbers: number[]): number {
  return numbers.length ? sum(numbers) / numbers.length : 0;
}

export function shareOf<T>(items: T[], test: (item: T) => unknown): number {
  return mean(items.map((item) => (test(item) ? 1 : 0)));
}

/** The value that occurs most, if there is any. */
export function commonest<T>(items: T[]): T | undefined {
  return maxBy(groupBy(items, (item) => item).values(), (group) => group.length)?.[0];
}

/** What the sets share, over what either has. */
export function overlap<T>(a: Set<T>, b: Set<T>): number {
  let shared = 0;
  for (const item of a) if (b.has(item)) shared++;
  return a.size + b.size ? shared / (a.size + b.size - shared) : 1;
}

/** At most `count` items, evenly spread. */
export function spread<T>(items: T[], count: number): T[] {
  if (items.length <= count) return items;
  return Array.from(
    { length: count },
    (_, n) => items[Math.round((n * (items.length - 1)) / Math.max(count - 1, 1))] as T,
  );
}

/** The index of the last item whose key is at most `limit`, or -1. The keys ascend. */
export function lastAtMost<T>(items: ArrayLike<T>, limit: number, keyOf: (item: T) => number): number {
  return firstIndexWhere(items, (item) => !(keyOf(item) <= limit)) - 1;
}
