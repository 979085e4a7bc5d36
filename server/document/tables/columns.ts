import { firstIndexWhere } from "../../lib/collections.ts";
import { joinPieces, type Line, type Piece, partOf } from "../layout/lines.ts";
import type { Word } from "../reading.ts";

/** The white between two columns. */
export interface Gutter {
  left: number;
  right: number;
}

/** A gutter is crossed by at most this share of the lines that fill the thinner column beside it. */
const MAX_CROSSING = 0.34;
/** In ems. */
const ALIGNED = 0.2;

/** The valleys in how many lines cover each place across the table. */
export function guttersOf(lines: Line[]): Gutter[] {
  const steps = coverOf(lines.flatMap(({ pieces }) => pieces));
  const gutters: Gutter[] = [];
  let peak = 0;
  let valley: (Gutter & { cover: number }) | undefined;
  for (const step of steps) {
    if (valley && valley.cover <= Math.min(peak, step.cover) * MAX_CROSSING) {
      gutters.push({ left: valley.left, right: valley.right });
      [peak, valley] = [step.cover, undefined];
    } else if (step.cover >= peak) [peak, valley] = [step.cover, undefined];
    else if (!valley || step.cover <= valley.cover) valley = step;
  }
  return gutters;
}

/** Stretches from left to right, each with the number of pieces that cover it. */
function coverOf(pieces: Piece[]): (Gutter & { cover: number })[] {
  const lefts = Float64Array.from(pieces, ({ left }) => left).sort();
  const rights = Float64Array.from(pieces, ({ right }) => right).sort();
  const steps: (Gutter & { cover: number })[] = [];
  let [begun, ended, at] = [0, 0, lefts[0] ?? 0];
  while (ended < rights.length) {
    const next = Math.min(lefts[begun] ?? Infinity, rights[ended] as number);
    if (next > at) steps.push({ left: at, right: next, cover: begun - ended });
    if (lefts[begun] === next) begun++;
    else ended++;
    at = next;
  }
  return steps;
}

export function bridges(piece: Piece, gutter: Gutter): boolean {
  return piece.left < gutter.left && piece.right > gutter.right;
}

export function bridgesAny(pieces: Piece[], gutters: Gutter[]): boolean {
  for (const piece of pieces) for (const gutter of gutters) if (bridges(piece, gutter)) return true;
  return false;
}

/** A line's pieces, parted where a full cell stands only a space away from the next. */
export function partedAt(gutters: Gutter[], { pieces, size }: Line): Piece[] {
  if (pieces.length === 1 || !bridgesAny(pieces, gutters)) return pieces;
  return pieces.flatMap((whole) => {
    const parts: Piece[] = [];
    let rest = whole;
    for (const gutter of whole.words.length > 1 ? gutters : []) {
      if (!bridges(rest, gutter)) continue;
      const shift = rest.left - (rest.words[0] as Word).left;
      const at = rest.words.findIndex((word, n) => {
        const isAtEdge =
          Math.abs(word.left + shift - gutter.right) < size * ALIGNED * (word.confidence === undefined ? 1 : 2);
        const isInGap =
          n > 0 && (rest.words[n - 1] as Word).right + shift <= gutter.right && word.left + shift >= gutter.left;
        return n > 0 && (word.spaced && word.confidence === undefined ? isAtEdge : isAtEdge || isInGap);
      });
      if (at < 0) continue;
      parts.push(partOf(rest, 0, at));
      rest = partOf(rest, at);
    }
    return [...parts, rest];
  });
}

/** A piece that runs over belongs where it begins, unless it only juts back a little. */
export function columnOf({ left, right }: Piece, gutters: Gutter[], size: number): number {
  const begins = firstIndexWhere(gutters, (gutter) => gutter.left > left);
  const gutter = gutters[begins - 1];
  if (gutter && left < gutter.right) return (left + right) / 2 > (gutter.left + gutter.right) / 2 ? begins : begins - 1;
  const next = gutters[begins];
  return next && next.left - left < size && right - next.right > next.left - left ? begins + 1 : begins;
}

export function cellsOf(line: Line, gutters: Gutter[]): (Piece | undefined)[] {
  const cells = new Array<Piece | undefined>(gutters.length + 1).fill(undefined);
  for (const piece of partedAt(gutters, line)) {
    const column = columnOf(piece, gutters, line.size);
    const known = cells[column];
    cells[column] = known ? joinPieces(known, piece) : piece;
  }
  return cells;
}
