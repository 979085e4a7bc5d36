import type { Token } from "../blocks.ts";
import { isBold, type Piece } from "../layout/lines.ts";
import { countsOf, quantile, splitBefore } from "../layout/tally.ts";
import { labelOf, PLAIN_WORDS, shapeOf } from "../layout/wording.ts";
import type { Word } from "../reading.ts";
import type { Grid } from "./grid.ts";

/** In ems. */
const SPACE = 0.3;
const PADDING = 1.2;
/** A kind of line that follows a short one in this share of a column's cells is one that the writer began. */
const MIN_SHARE_BEGUN = 0.2;
const MIN_CELLS_COMPARED = 10;
const MIN_PROSE_WORDS = 7;

/** How much room each column's text has, as far as the text and the rules show. */
export function widthsOf({ lines, columns, isRuled }: Grid): number[] {
  return Array.from({ length: columns }, (_, column) => {
    const own = lines.filter(({ cells, isAcross, joined }) => cells[column] && !isAcross && !joined?.[column + 1]);
    const widest =
      quantile(
        own.map(({ cells }) => (cells[column] as Piece).right - (cells[column] as Piece).left),
        0.99,
      ) ?? 0;
    const [first] = own;
    if (!first) return 0;
    const between = (first.edges[column + 1] as number) - (first.edges[column] as number);
    return Math.min(between, Math.max(widest, between - first.line.size * PADDING * (isRuled ? 1 : 3)));
  });
}

/** Whether the next line's first word would not have fitted on this one. */
export function isFull(line: Piece, next: Piece, width: number): boolean {
  const { left, right, top, bottom } = next.words[0] as Word;
  return line.right - line.left + (bottom - top) * SPACE * 2 + right - left > width;
}

/** For the cells of one column: each line that the writer ended, with what wrapped from it. */
export function joinWraps(cells: Piece[][], width: number): Token[][][] {
  const pairs = cells.flatMap((pieces) => pieces.slice(1).map((next, n) => ({ line: pieces[n] as Piece, next })));
  const short = pairs.filter(({ line, next }) => !isFull(line, next, width));
  const begun = countsOf(short.map(({ next }) => shapeOf(next)));
  const ended = countsOf(short.map(({ line }) => line.text));
  const stacks = cells.filter(({ length }) => length > 1).length;
  function begins(next: Piece, line: Piece): boolean {
    if (!isFull(line, next, width) || isBold(line) !== isBold(next) || labelOf(next.text)) return true;
    if (line.words.length >= MIN_PROSE_WORDS && /\b\p{Ll}+ \p{Ll}/u.test(line.text) && !/\W\*?$/.test(line.text))
      return false;
    const shape = shapeOf(next);
    if (/\w[-‐]$/.test(line.text) && !/\d{5}-$/.test(line.text)) return false;
    if (shape === PLAIN_WORDS)
      return (ended.get(line.text) ?? 0) > 1 || (/\p{Ll}\W*$/u.test(line.text) && /^[^\p{Ll}]{12,}$/u.test(next.text));
    return (begun.get(shape) ?? 0) >= Math.max(2, stacks * MIN_SHARE_BEGUN);
  }
  // Where nearly every cell stacks so many lines, a cell with no more has none that wrapped.
  const counts = cells.flatMap(({ length }) => length || []);
  const fewest =
    short.length > pairs.length / 2 ||
    (counts.length >= MIN_CELLS_COMPARED && quantile(counts, 0.1) === quantile(counts, 0.9))
      ? (quantile(counts, 0.1) ?? 1)
      : 1;
  return cells.map((pieces) =>
    pieces.length <= fewest
      ? pieces.map(({ words }) => words)
      : splitBefore(pieces, begins).map((line) => line.flatMap(({ words }) => words)),
  );
}
