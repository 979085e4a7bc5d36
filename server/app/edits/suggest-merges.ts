import { distance } from "fastest-levenshtein";
import type { Spelling } from "../../contract/edits.ts";
import { groupBy } from "../../lib/group-by.ts";
import type { Cell } from "../../store/layers/sort-rows.ts";
import { foldText } from "../../store/layers/word-pattern.ts";

/** Slips are sought among only so many of the commonest values, since each is compared with every other. */
const MAX_COMPARED = 1000;
const MAX_SUGGESTED = 50;
/** Shorter words that differ by a letter are other words: `Bar` and `Car`. */
const MIN_LETTERS_FOR_A_SLIP = 7;

/** A column's values, the commonest first. */
export function spellingsIn(cells: Cell[]): Spelling[] {
  const counts = new Map<string, number>();
  for (const text of cells.flat()) if (typeof text === "string") counts.set(text, (counts.get(text) ?? 0) + 1);
  return [...counts]
    .map(([value, count]) => ({ value, count }))
    .sort((a, b) => b.count - a.count || (a.value < b.value ? -1 : 1));
}

/** Groups of values that differ only in letter case, accents, punctuation, a plural or one slip. Each has its commonest first. */
export function suggestMerges(spellings: Spelling[]): Spelling[][] {
  const groups: { key: string; members: Spelling[] }[] = [];
  for (const [key, members] of groupBy(spellings, ({ value }) => keyOf(value))) {
    const near = groups.length < MAX_COMPARED ? groups.find((group) => isSlip(group.key, key)) : undefined;
    if (near) near.members.push(...members);
    else if (key) groups.push({ key, members: [...members] });
  }
  return groups.flatMap(({ members }) => (members.length > 1 ? [members] : [])).slice(0, MAX_SUGGESTED);
}

/** What stands between digits counts: `1.5` is not `15`. So does a sign after a grade: `A+` is not `A`. */
function keyOf(value: string): string {
  const words =
    foldText(value)
      .replaceAll("&", " and ")
      .replaceAll("'", "")
      .match(/\d+(?:\W\d+)*|\p{L}+|[+$%<>]|-$/gu) ?? [];
  return words.map((word) => word.replace(/(?<=\p{L}{3})ies$/u, "y").replace(/(?<=\p{L}{2}[^s])s$/u, "")).join("");
}

/** Not at either end, where `Grade A` differs from `Grade B`, and never in a number. */
function isSlip(one: string, other: string): boolean {
  const digitsOf = (key: string): string => key.replace(/\p{L}/gu, "");
  return (
    Math.min(one.length, other.length) >= MIN_LETTERS_FOR_A_SLIP &&
    one[0] === other[0] &&
    one.at(-1) === other.at(-1) &&
    distance(one, other) === 1 &&
    digitsOf(one) === digitsOf(other)
  );
}
