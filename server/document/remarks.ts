import type { Sheet } from "./reading.ts";
import { legibility, MIN_LEGIBILITY } from "./scan/scanned-words.ts";

/** What stands on a sheet and is not among its words. */
export interface LeftOut {
  /** How many words are blacked out. */
  covered: number;
  sideways: string[];
  hasPicture: boolean;
}

const MAX_PAGES_NAMED = 10;
const MAX_WORDS_QUOTED = 8;

export function remarksOnLeftOut(sheets: (LeftOut | undefined)[]): string[] {
  const sideways = sheets
    .find((sheet) => sheet?.sideways.length)
    ?.sideways.slice(0, MAX_WORDS_QUOTED)
    .join(" ");
  return [
    ...remark(
      sheets,
      (sheet) => sheet?.covered,
      (pages) => `Blacked-out text on ${pages} was left out.`,
    ),
    ...remark(
      sheets,
      (sheet) => sheet?.sideways.length,
      (pages) => `Text that runs sideways or aslant on ${pages} was left out, such as "${sideways}".`,
    ),
    ...remark(
      sheets,
      (sheet) => sheet?.hasPicture,
      (pages) => `A large picture stands among the text on ${pages}. Any words in it were not read.`,
    ),
  ];
}

export function remarksOnScans(sheets: Sheet[]): string[] {
  return remark(
    sheets,
    ({ words }) => legibility(words) < MIN_LEGIBILITY,
    (pages) => `The scan of ${pages} is hard to read, so records there may be missing or wrong.`,
  );
}

function remark<T>(sheets: T[], test: (sheet: T) => unknown, sentence: (pages: string) => string): string[] {
  const numbers = sheets.flatMap((sheet, n) => (test(sheet) ? n + 1 : []));
  const more = numbers.length > MAX_PAGES_NAMED ? ` and ${numbers.length - MAX_PAGES_NAMED} more` : "";
  const pages = `page${numbers.length > 1 ? "s" : ""} ${numbers.slice(0, MAX_PAGES_NAMED).join(", ")}${more}`;
  return numbers.length ? [sentence(pages)] : [];
}
