import { readDate } from "../../../values/dates.ts";

const NUMBER = /^-?(\d{1,3}(,\d{3})+(\.\d+)?|\d+\.\d+|\d(\.\d+)?e\+?\d+)$/i;
const DATE_IN_DIGITS = /^(\d{4}|\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d?)([T ]0?0:00(:00)?)?$/;
const DATE_IN_WORDS = /^(?=.*\d)(?=.*\p{L}{3}).{8,30}$/u;
const DATE_MARK = "date:";

/**
 * A value without what spreadsheets and web editors change unasked: case, accents, punctuation, leading zeros, and the
 * notation of a number or a date. Its words stand one space apart.
 */
export function spellingOf(text: string): string {
  const date = datePartsOf(text.trim());
  // Which part is the day depends on who saved the file.
  if (date) return DATE_MARK + date.toSorted((a, b) => a - b).join("-");
  const plain = NUMBER.test(text.trim()) ? String(Number(text.replaceAll(",", ""))) : text;
  const words = plain
    .normalize("NFKD")
    .replace(/[\u0300-\u036f'’]/g, "")
    .toLowerCase()
    .match(/[\p{L}\p{M}]+|\p{N}+/gu);
  return words?.map((word) => word.replace(/^0+(?=\d)/, "")).join(" ") ?? "";
}

/** 1 March and 3 January have one spelling, but not where both are written in the same notation. */
export function isSameValue(a: string, b: string): boolean {
  if (spellingOf(a) !== spellingOf(b)) return false;
  const notationOf = (text: string): string => text.replace(/\d{4}/, "year").replace(/\d+|\p{L}{3,}/gu, "part");
  return notationOf(a) !== notationOf(b) || String(datePartsOf(a)) === String(datePartsOf(b));
}

export function isDate(text: string): boolean {
  return spellingOf(text).startsWith(DATE_MARK);
}

/** One word with a digit in it, such as a licence number. */
export function isCode(text: string): boolean {
  return /^\S*\d\S*$/.test(text);
}

/** Whether the words of `part` stand together in `whole`. Both are spellings. */
export function holds(whole: string, part: string): boolean {
  return part !== "" && ` ${whole} `.includes(` ${part} `);
}

/** In the order written, with the year in two digits. */
function datePartsOf(text: string): number[] | undefined {
  const typed = DATE_IN_WORDS.test(text) ? readDate(text, "en-US") : undefined;
  const parts = DATE_IN_DIGITS.exec(typed?.type === "date" ? typed.value : text);
  return parts?.slice(1, 4).map((part) => Number(part) % 100);
}
