import { groupBy } from "../../lib/group-by.ts";

// Latin with its extensions, Greek and Cyrillic.
const LETTERS = [
  [0x41, 0x24f],
  [0x370, 0x4ff],
  [0x1e00, 0x1eff],
].flatMap(([from = 0, to = 0]) => Array.from({ length: to - from + 1 }, (_, n) => String.fromCodePoint(from + n)));
const SPELLINGS = groupBy(
  LETTERS.filter((letter) => /\p{L}/u.test(letter)),
  foldText,
);
const APOSTROPHES = "'’";

/** A PostgreSQL pattern for a text in any letter case, with or without accents, whatever the database's locale. */
export function wordPattern(text: string): string {
  return [...text.normalize("NFC")]
    .map((character) => {
      const spellings = SPELLINGS.get(foldText(character));
      if (spellings) return `[${spellings.join("")}][\u0300-\u036f]*`;
      if (APOSTROPHES.includes(character)) return `[${APOSTROPHES}]`;
      return character.replace(/[\\^$.*+?()[\]{}|]/, "\\$&");
    })
    .join("");
}

/** Lower case, without accents. */
export function foldText(text: string): string {
  return text
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
}
