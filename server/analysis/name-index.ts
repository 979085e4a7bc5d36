import { append } from "../lib/group-by.ts";
import type { Name } from "./names.ts";

const KEY_LETTERS = 5;
/** A word that more names than this have, such as "pizza", finds nobody in particular. */
const MAX_SHARERS = 40;

/** Finds the few things whose names may be like a name, without comparing it with them all. */
export class NameIndex<Item extends { names: Name[] }> {
  readonly #byKey = new Map<string, Item[]>();

  constructor(items: Item[]) {
    for (const item of items) for (const key of new Set(item.names.flatMap(keysOf))) append(this.#byKey, key, item);
  }

  like(names: Name[]): Item[] {
    const found = new Set<Item>();
    for (const key of names.flatMap(keysOf)) {
      const sharers = this.#byKey.get(key) ?? [];
      const isTelling = sharers.length <= MAX_SHARERS || key.startsWith("=");
      if (isTelling) for (const item of sharers.slice(0, MAX_SHARERS)) found.add(item);
    }
    return [...found];
  }
}

/** A slip spoils one end of a word, and leaves the other end and the other words. */
function keysOf({ words, letters }: Name): string[] {
  const ends = [letters, ...words].flatMap((word) => [
    `${word.slice(0, KEY_LETTERS)}-`,
    `-${word.slice(-KEY_LETTERS)}`,
  ]);
  const starts = words.slice(1).map((word, at) => `${words[at]?.slice(0, 2)} ${word.slice(0, 2)}`);
  return [`=${letters}`, ...ends, ...starts];
}
