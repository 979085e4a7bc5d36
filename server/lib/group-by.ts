/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, [T, ...T[]]> {
  const groups = new Map<Key, [T, ...T[]]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}

export function append<Key, T>(groups: Map<Key, T[]>, key: Key, item: T): void {
  if (!groups.get(key)?.push(item)) groups.set(key, [item]);
}
