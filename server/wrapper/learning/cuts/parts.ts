import { outlineOf } from "../shape.ts";

export type Part = [source: string, cost: number, isLabelled?: boolean];

/** What each way of finding a value's start costs. A cost of 1 is worth one wrong value. */
export const START = {
  captionInLine: 0.1,
  captionAbove: 0.3,
  endOfCaption: 0.1,
  wordsBefore: 0.3,
  anyLine: 0.2,
  nthLine: 0.1,
  nthDelimiter: 0.05,
  eachCounted: 0.05,
  lastDelimiter: 0.2,
  lastDelimiterAfterLonger: 0.08,
  outline: 0.25,
  firstDigit: 0.3,
  nthWord: 0.4,
  anywhere: 0.25,
};
/** And of knowing it by its looks. A guard only tests a value that needs no cutting. */
export const SHAPE = { phone: 0.15, amount: 0.2, contact: 0.1, outline: 0.3, code: 0.18, guard: 0.35 };

export const LINE_END = String.raw`(?=\n|$)`;
export const WORD_START = String.raw`(?<![\p{Lu}\p{Ll}])`;
export const WORD_END = String.raw`(?![\p{Lu}\p{Ll}])`;
/** What comes after a bar or a bullet in another record is another thing, such as a link to book a table. */
export const UP_TO_BAR = "(?= [|•·] |$)";
export const DELIMITER = /[^\p{L}\p{N}\s]/u;
export const MAX_COUNT = 6;
const MAX_OUTLINE = 14;
/** Unbounded, a run of words in a look-ahead is read again from each word of a long paragraph. */
export const MAX_WORDS_LENGTH = 60;

export function escapeRegex(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** In another record, a comma more is likelier to be a street's, before its suite, than that of the town after it. */
export function takesSpareComma(first: string, second: string, mark: string): boolean {
  return mark === "," && /(^|: )\d+\S* \p{L}/u.test(first) && !/\d|,/.test(second);
}

/** A dash between spaces parts two values, where the one in "Wilkes-Barre" does not. Nor does the comma in "1,200". */
export function delimiterLike(text: string, at: number, mark: string): string {
  const [left = "", right = ""] = [text[at - 1], text[at + 1]];
  if (/[-–/]/.test(mark) && left === " " && right === " ") return ` ${escapeRegex(mark)} `;
  if (/[-–/]/.test(mark) && right === " ") return `${escapeRegex(mark)}(?= )`;
  return /[,.:]/.test(mark) && right === " " ? String.raw`${escapeRegex(mark)}(?!(?<=\d.)\d)` : escapeRegex(mark);
}

export function outlinePattern(text: string): string | undefined {
  const outline = outlineOf(text);
  if (outline.length > MAX_OUTLINE || text.includes("\n")) return undefined;
  return escapeRegex(outline).replace(/[a9]/g, (run) =>
    run === "9" ? String.raw`\d+` : String.raw`\p{L}[\p{L} '’-]{0,${MAX_WORDS_LENGTH}}(?<=\p{L})`,
  );
}
