import { groupBy } from "../../lib/group-by.ts";
import { gapBetween, isBold, type Line, type Piece } from "../layout/lines.ts";
import { segmentsOf } from "../layout/segments.ts";
import { countOf, shareOf } from "../layout/tally.ts";
import { bridges, bridgesAny, cellsOf, columnOf, type Gutter, guttersOf, partedAt } from "./columns.ts";
import type { Grid, GridLine } from "./grid.ts";

/** How a line stands to a table's columns: in several, in one, across them, or at odds with them. */
type Fit = "row" | "part" | "across" | "other";

/** Of a line, by its number. */
interface Tests {
  isRow(n: number, isFar: boolean): boolean;
  isSameTable(n: number, step: number): boolean;
}

const LINES_AHEAD = 5;
const MIN_SHARE_IN_LINE = 0.8;
/** A table has this many lines whose pieces stand under each other, or two lines of this many pieces. */
const MIN_ALIGNED_LINES = 3;
const MIN_PIECES_OF_PAIR = 4;
const MIN_ALIGNED_SHARE = 0.6;
/** How far back a line looks for its like. */
const MAX_LINES_BACK = 14;
/** So many lines of headings and notes may stand between two rows. */
const MAX_LINES_ACROSS = 3;
const MAX_BRIDGED_SHARE = 0.3;
/** In ems. */
const ALIGNED = 0.35;
const TIGHT = 0.7;
const FAR = 3;
const SAME_SIZE = 0.15;

/** A table grows, up and down and over sheets, from some lines of one sheet whose pieces stand under each other. */
export function splitAtUnruledTables(lines: Line[]): (Line[] | Grid)[] {
  const isTabular = lines.map(hasColumns);
  const isTaken = lines.map(({ isFurniture }) => isFurniture === true);
  const found: { from: number; to: number; grid: Grid }[] = [];
  for (const seed of seedsOf(lines, isTabular)) {
    const free = seed.filter((n) => !isTaken[n]);
    if (!isEnough(free, lines)) continue;
    const model = free.map((n) => lines[n] as Line);
    let gutters = guttersOf(model);
    const isRow = (n: number, isFar: boolean): boolean =>
      isTabular[n] === true && isLikeAny(lines[n] as Line, model, gutters, isFar);
    // Past a heading or a sheet's end, another table may begin whose columns have other widths.
    const isSameTable = (n: number, step: number): boolean => {
      const ahead = Array.from({ length: LINES_AHEAD }, (_, count) => n + count * step).filter(
        (at) => isTabular[at] && lines[at]?.area === lines[n]?.area,
      );
      const isInLine = (at: number): boolean =>
        shareOf((lines[at] as Line).pieces, (piece) => model.some((other) => meets(piece, other))) >= MIN_SHARE_IN_LINE;
      return ahead.length < 2 || ahead.some(isInLine);
    };
    const middle = free[free.length >> 1] as number;
    const reach = (step: 1 | -1): number =>
      grow(lines, middle, step, gutters, (n) => isTaken[n] !== false, { isRow, isSameTable });
    const [from, to] = [reach(-1), reach(1) + 1];
    if (
      !gutters.length ||
      !isEnough(
        free.filter((n) => n >= from && n < to),
        lines,
      )
    )
      continue;
    const own = lines.slice(from, to);
    gutters = guttersOf(own.filter((line) => fitOf(line, gutters) !== "across"));
    if (!gutters.length) continue;
    isTaken.fill(true, from, to);
    found.push({ from, to, grid: gridOf(own, gutters) });
  }
  found.sort((a, b) => a.from - b.from);
  return [
    ...found.flatMap(({ from, grid }, n) => [lines.slice(found[n - 1]?.to ?? 0, from), grid]),
    lines.slice(found.at(-1)?.to ?? 0),
  ];
}

/** An item's number with its text, and captions with their values, are no columns. */
function hasColumns(line: Line): boolean {
  if (line.pieces.length < 2) return false;
  if (line.pieces.length > 2 && !line.pieces.some(({ text }) => text.includes(":"))) return true;
  const segments = segmentsOf(line);
  return segments.length > 1 && shareOf(segments, ({ label, text }) => label && label !== text) <= 0.5;
}

/** The numbers of the lines in each family of alike ones, the family with most pieces first. */
function seedsOf(lines: Line[], isTabular: boolean[]): number[][] {
  const family = new Map<number, number>();
  for (const [n, line] of lines.entries()) {
    if (!isTabular[n]) continue;
    let like = n - 1;
    const isNear = (): boolean => like >= n - MAX_LINES_BACK && lines[like]?.area === line.area;
    while (isNear() && !(isTabular[like] && areAligned(lines[like] as Line, line))) like--;
    family.set(n, isNear() ? (family.get(like) as number) : n);
  }
  const weightOf = (seed: number[]): number => seed.reduce((sum, n) => sum + (lines[n] as Line).pieces.length, 0);
  return [...groupBy(family.keys(), (n) => family.get(n)).values()]
    .map((seed) => ({ seed, weight: weightOf(seed) }))
    .sort((a, b) => b.weight - a.weight)
    .map(({ seed }) => seed);
}

function isEnough(seed: number[], lines: Line[]): boolean {
  return (
    seed.length >= MIN_ALIGNED_LINES ||
    (seed.length === 2 && seed.every((n) => (lines[n] as Line).pieces.length >= MIN_PIECES_OF_PAIR))
  );
}

function areAligned(a: Line, b: Line, leastOfLonger = 1 / 3): boolean {
  const aligned = countOf(a.pieces, (one) => meets(one, b));
  return (
    aligned >= 2 &&
    (aligned > MIN_PIECES_OF_PAIR || shareInnerEdge(segmentsOf(a), segmentsOf(b), a.size)) &&
    aligned >= Math.min(a.pieces.length, b.pieces.length) * MIN_ALIGNED_SHARE &&
    aligned >= Math.max(a.pieces.length, b.pieces.length) * leastOfLonger
  );
}

/** Whether a piece shares its left edge, its right edge or its middle with one of a line's. */
function meets(one: Piece, { pieces, size }: Line): boolean {
  const near = (x: number, y: number): boolean => Math.abs(x - y) < size * ALIGNED;
  return pieces.some(
    (other) =>
      near(one.left, other.left) ||
      near(one.right, other.right) ||
      near((one.left + one.right) / 2, (other.left + other.right) / 2),
  );
}

/** Justified prose is aligned too, but only at its margins. */
function shareInnerEdge(ours: Piece[], theirs: Piece[], size: number): boolean {
  const near = (x: number, y: number): boolean => Math.abs(x - y) < size * ALIGNED;
  const isFar = (pieces: Piece[]): boolean =>
    (pieces.at(-1) as Piece).left - (pieces.at(-2)?.right ?? Infinity) > size * FAR;
  const isInner = (one: Piece, n: number): boolean =>
    n > 0 &&
    theirs
      .slice(1)
      .some(
        (other) =>
          near(one.left, other.left) ||
          near(one.left + one.right, other.left + other.right) ||
          (n < ours.length - 1 && near(one.right, other.right)),
      );
  return (isFar(ours) && isFar(theirs)) || ours.some(isInner);
}

/** A title's few pieces, spread over the sheet, fall into some columns by chance. */
function isLikeAny(line: Line, model: Line[], gutters: Gutter[], isFar: boolean): boolean {
  const { length } = line.pieces;
  if (length > Math.max(3, (gutters.length + 1) / 2)) return true;
  if (isFar)
    return (
      (length > 2 && length > gutters.length) ||
      model.some((other) => Math.abs(other.size / line.size - 1) < SAME_SIZE && areAligned(other, line))
    );
  return length > gutters.length || model.some((other) => areAligned(other, line, 0));
}

function fitOf(line: Line, gutters: Gutter[]): Fit {
  const pieces = partedAt(gutters, line);
  const bridged = !bridgesAny(pieces, gutters)
    ? 0
    : countOf(gutters, (gutter) => pieces.some((piece) => bridges(piece, gutter)));
  if (pieces.length === 1) return bridged ? "across" : "part";
  if (bridged > Math.max(gutters.length * MAX_BRIDGED_SHARE, +(pieces.length > 2))) return "other";
  return columnOf(pieces[0] as Piece, gutters, line.size) < columnOf(pieces.at(-1) as Piece, gutters, line.size)
    ? "row"
    : "part";
}

/** The last line in one direction that belongs to the table. */
function grow(
  lines: Line[],
  start: number,
  step: 1 | -1,
  gutters: Gutter[],
  isBarred: (n: number) => boolean,
  { isRow, isSameTable }: Tests,
): number {
  let [end, strays] = [start, 0];
  for (let n = start + step; !isBarred(n) && strays <= MAX_LINES_ACROSS; n += step) {
    const [line, neighbour] = [lines[n] as Line, lines[n - step] as Line];
    const fit = fitOf(line, gutters);
    const gap = step > 0 ? gapBetween(neighbour, line) : gapBetween(line, neighbour);
    const [first] = line.pieces as [Piece];
    const isAtColumn = gutters.some(({ right }) => Math.abs(first.left - right) < line.size * ALIGNED);
    if (fit === "row" && (strays >= 1 || gap === undefined) && !isSameTable(n, step)) break;
    const isTight = (gap ?? (step > 0 && !isBold(first) ? 0 : Infinity)) < TIGHT;
    if (fit === "row" && (isRow(n, strays > 0) || (isTight && !strays))) [end, strays] = [n, 0];
    else if (fit === "across" && isAtColumn && isTight && !strays && step > 0 && gutters.length > 1) end = n;
    else if (fit === "part" && !strays && (isTight || (isAtColumn && step > 0))) end = n;
    else if (fit === "part" && isAtColumn) continue;
    // Two columns that prose interrupts are an agenda's, more likely than a table's.
    else
      strays +=
        gutters.length === 1 && fit !== "part" && !isBold(first) ? Infinity : fit === "part" && isTight ? 0.25 : 1;
  }
  return end;
}

function gridOf(lines: Line[], gutters: Gutter[]): Grid {
  const fits = lines.map((line) => fitOf(line, gutters));
  let [left, right] = [Infinity, -Infinity];
  for (const { pieces } of lines.filter((_, n) => fits[n] !== "across")) {
    [left, right] = [Math.min(left, (pieces[0] as Piece).left), Math.max(right, (pieces.at(-1) as Piece).right)];
  }
  const edges = [left, ...gutters.map((gutter) => gutter.right), right];
  const place = (line: Line, n: number): GridLine => {
    const cells = cellsOf(line, gutters);
    // What begins at a later column's edge is that column's, running over.
    const isAcross =
      fits[n] === "across" &&
      !gutters.some((gutter) => Math.abs((line.pieces[0] as Piece).left - gutter.right) < line.size * ALIGNED);
    return {
      line,
      edges,
      isAcross,
      cells: isAcross ? cells.map((_, column) => (column ? undefined : line.pieces[0])) : cells,
    };
  };
  return { lines: lines.map(place), columns: gutters.length + 1, isRuled: false };
}
