import type { DataRecord } from "../../../model/record.ts";
import { textAt } from "./profile.ts";
import { spellingOf } from "./spelling.ts";

/** Each old field's new name, where it has another. */
export type Renames = Map<string, string>;

/** A field is another under a new name if they hold the same in most records. Each pair is one record, then and now. */
export function renamesIn(pairs: [old: DataRecord, now: DataRecord][]): Renames {
  const filled = new Map<string, number>();
  const agreed = new Map<string, { from: string; to: string; count: number }>();
  for (const [old, now] of pairs) {
    const spelt = Object.keys(now).map((field) => [field, spellingOf(textAt(now, field))] as const);
    for (const from of Object.keys(old)) {
      filled.set(from, (filled.get(from) ?? 0) + 1);
      const own = spellingOf(textAt(old, from));
      for (const [to] of spelt.filter(([, text]) => text === own)) {
        const key = JSON.stringify([from, to]);
        agreed.set(key, { from, to, count: (agreed.get(key)?.count ?? 0) + 1 });
      }
    }
  }
  const likely = [...agreed.values()]
    .filter(({ from, count }) => count > (filled.get(from) ?? 0) / 2)
    .sort((a, b) => Number(b.from === b.to) - Number(a.from === a.to) || b.count - a.count);
  const [names, taken] = [new Map<string, string>(), new Set<string>()];
  for (const { from, to } of likely) {
    if (names.has(from) || taken.has(to)) continue;
    names.set(from, to);
    taken.add(to);
  }
  return new Map([...names].filter(([from, to]) => from !== to));
}

export function withNewNames(record: DataRecord, renames: Renames): DataRecord {
  if (!renames.size) return record;
  // A field that has been renamed outranks an old one whose name it has taken.
  const entries = Object.entries(record).sort(([a], [b]) => Number(renames.has(a)) - Number(renames.has(b)));
  return Object.fromEntries(entries.map(([field, value]) => [renames.get(field) ?? field, value]));
}
