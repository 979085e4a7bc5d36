interface Store<K, V> {
  has(key: K): boolean;
  get(key: K): V | undefined;
  set(key: K, value: V): unknown;
}

const MAX_REMEMBERED = 50_000;

/** Gives a stored result, or works it out and stores it. */
export function remember<K, V>(store: Store<K, V>, key: K, make: () => V): V {
  const known = store.get(key);
  if (known !== undefined || store.has(key)) return known as V;
  const value = make();
  store.set(key, value);
  return value;
}

/** For keys that never run out, such as queries: a full cache starts afresh, so that memory stays bounded. */
export function rememberRecent<K, V>(cache: Map<K, V>, key: K, make: () => V, maxSize = MAX_REMEMBERED): V {
  if (cache.size > maxSize) cache.clear();
  return remember(cache, key, make);
}

/** The first of the items with the lowest cost. An infinite cost rules an item out. */
export function minBy<T>(items: Iterable<T>, costOf: (item: T) => number): T | undefined {
  let best: T | undefined;
  let least = Infinity;
  for (const item of items) {
    const cost = costOf(item);
    if (cost < least) [best, least] = [item, cost];
  }
  return best;
}

/** The first of the items with the highest score. */
export function maxBy<T>(items: Iterable<T>, scoreOf: (item: T) => number): T | undefined {
  return minBy(items, (item) => -scoreOf(item));
}

/** In a list where every item that passes the test comes after every item that fails it. The length if none passes. */
export function firstIndexWhere<T>(items: ArrayLike<T>, test: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle] as T)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The built-in `flatMap` is several times slower, which shows in the matcher's inner loops. */
export function flatMap<T, U>(items: T[], expand: (item: T) => U[]): U[] {
  const all: U[] = [];
  for (const item of items) for (const result of expand(item)) all.push(result);
  return all;
}
