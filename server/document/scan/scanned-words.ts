import { quantile, splitBefore } from "../layout/tally.ts";
import { ASCENT, type Box, type Word } from "../reading.ts";

/** A word as OCR gives it, in pixels. Its box is that of its ink. */
export interface Seen extends Box {
  text: string;
  confidence: number;
  baseline: number;
  /** Of its line, from the tops of tall letters to the tails of low ones. */
  height: number;
}

export const MIN_LEGIBILITY = 60;

/** OCR's measure of a line's height varies this much with the letters that are in it. */
const SAME_SIZE = { least: 0.6, most: 1.4 };
const SHORT_WORD_CONFIDENCE = 50;
const EM_PER_HEIGHT = 1.08;
/** In ems. */
const SAME_LINE = 0.3;
const SPACES = { least: 0.1, most: 1.3, surely: 0.45 };
/** A gap this many times the usual space parts two cells. */
const MAX_SPACE_RATIO = 1.7;
const SPECK = /^[^\p{L}\p{N}&#$%/–—-]+$/u;
const MIN_CONFIDENCE_OF_MARK = 75;
/** An item's number, run into the word after it. */
const RUN_IN_NUMBER = /^(\d{1,3}\.)(\p{Lu}.*)/u;

/** From 0 to 100. A blank sheet is legible. */
export function legibility(words: { text: string; confidence?: number }[]): number {
  // Nonsense comes as single letters, of which OCR is often sure.
  const letters = words.flatMap(({ text, confidence = 100 }) =>
    Array.from(text, () => (text.length > 2 ? confidence : Math.min(confidence, SHORT_WORD_CONFIDENCE))),
  );
  return quantile(letters, 0.5) ?? 100;
}

/** Words as a PDF's own text would give them: line by line, in boxes as high as their type, with their spaces marked. */
export function wordsOf(all: Seen[]): Word[] {
  const seen = all
    .filter(
      ({ text, confidence }) => !/^[~|_=]+$/.test(text) && (confidence >= MIN_CONFIDENCE_OF_MARK || !SPECK.test(text)),
    )
    .flatMap(mended);
  const usual =
    quantile(
      seen.map(({ height }) => height),
      0.5,
    ) ?? 0;
  const em = usual * EM_PER_HEIGHT;
  const lines = splitBefore(
    seen.sort((a, b) => a.baseline - b.baseline),
    (one, before) => one.baseline - before.baseline > (em * SAME_LINE) / 2,
  ).map((line) => line.sort((a, b) => a.left - b.left));
  const gaps = lines.flatMap((line) => line.slice(1).map(({ left }, n) => left - (line[n] as Seen).right));
  const space =
    quantile(
      gaps.filter((gap) => gap > em * SPACES.least && gap < em * SPACES.most),
      0.4,
    ) ?? 0;
  const widest = Math.max(space * MAX_SPACE_RATIO, em * SPACES.surely);
  return lines.flatMap((line) =>
    line.map(({ text, left, right, baseline, height, confidence }, n) => {
      const size = height > usual * SAME_SIZE.least && height < usual * SAME_SIZE.most ? em : height * EM_PER_HEIGHT;
      const top = baseline - size * ASCENT;
      const spaced = left - (line[n - 1]?.right ?? -Infinity) < widest * Math.max(1, size / em);
      return { text, left, top, right, bottom: top + size, spaced, confidence: Math.round(confidence) };
    }),
  );
}

/** Slips that no language has: a bar, a lone bracket or a third l where a capital I stands. No figure is changed. */
function mended(word: Seen): Seen[] {
  const text = word.text.replace(/^(?:[|[](?=\p{Ll}+[,.]?$)|l(?=ll))/u, "I");
  const [, number, rest] = RUN_IN_NUMBER.exec(text) ?? [];
  if (!number || !rest) return [{ ...word, text }];
  const at = word.left + ((word.right - word.left) * number.length) / (text.length + 1);
  return [
    { ...word, text: number, right: at },
    { ...word, text: rest, left: at + word.height / 4 },
  ];
}
