import { firstIndexWhere } from "../../lib/collections.ts";
import { joinPieces, type Line, middleOf, type Piece } from "../layout/lines.ts";
import { clustersOf, splitBefore } from "../layout/tally.ts";
import type { Box, Word } from "../reading.ts";
import type { Grid, GridLine } from "./grid.ts";

interface Walled {
  line: Line;
  /** The upright rules that pass it, from left to right. */
  walls: Box[];
}

/** In points: no column is narrower. */
const MIN_COLUMN_WIDTH = 6;
/** A cell that spans a whole table has at most this many lines. More are prose in a frame. */
const MAX_LINES_ACROSS = 4;

export function splitAtRuledTables(lines: Line[]): (Line[] | Grid)[] {
  const walled = lines.map((line) => ({ line, walls: wallsAt(line) }));
  const parts: (Line[] | Grid)[] = [];
  const addProse = (prose: Walled[]): void => {
    if (!Array.isArray(parts.at(-1))) parts.push([]);
    for (const { line } of prose) (parts.at(-1) as Line[]).push(line);
  };
  for (const box of splitBefore(walled, (one, before) => !isSameBox(before, one))) {
    const runs = splitBefore(box, (one, before) => isParted(one) !== isParted(before));
    const isTable = (run: Walled[], n: number): boolean =>
      isParted(run[0] as Walled) || (n > 0 && n < runs.length - 1 && run.length <= MAX_LINES_ACROSS);
    const kinds = runs.map((run, n) => ({ run, isTable: isTable(run, n) }));
    for (const same of splitBefore(kinds, (one, before) => one.isTable !== before.isTable)) {
      const own = same.flatMap(({ run }) => run);
      const grid = same[0]?.isTable && gridOf(own, parts.at(-1));
      if (grid) parts.push(grid);
      else addProse(own);
    }
  }
  return parts;
}

function wallsAt(line: Line): Box[] {
  const y = middleOf(line);
  const walls = line.area.walls.filter(({ top, bottom }) => top < y && bottom > y && bottom - top > line.size * 0.9);
  return walls.filter(({ left }, n) => n === 0 || left - (walls[n - 1] as Box).left >= MIN_COLUMN_WIDTH);
}

function isParted({ walls }: Walled): boolean {
  return walls.length > 2;
}

/** Some rule passes both, or the one ends where the next begins, as when each cell is drawn with a border of its own. */
function isSameBox(above: Walled, below: Walled): boolean {
  if (above.line.area !== below.line.area) return false;
  const [a, b] = [above.walls[0], below.walls[0]];
  if (!a || !b) return a === b;
  return (
    above.walls.some((wall) => below.walls.includes(wall)) ||
    (Math.abs(a.left - b.left) < MIN_COLUMN_WIDTH && b.top - a.bottom < MIN_COLUMN_WIDTH)
  );
}

function gridOf(walled: Walled[], before: Line[] | Grid | undefined): Grid | undefined {
  const inner = clustersOf(
    [...new Set(walled.flatMap(({ walls }) => walls))].map(({ left }) => left),
    MIN_COLUMN_WIDTH,
  ).map(({ at }) => at);
  // A table with open sides has text beyond its outer rules.
  const centres = walled.flatMap(({ line }) => line.pieces.map(startOf));
  const [least, most] = [Math.min(...centres), Math.max(...centres)];
  const { left, right } = (walled[0] as Walled).line.area;
  const edges = [
    ...(least < (inner[0] as number) ? [left] : []),
    ...inner,
    ...(most > (inner.at(-1) as number) ? [right] : []),
  ];
  const lines = walled.map((one) => placed(one, edges));
  const filled = new Set(lines.flatMap(({ cells }) => cells.flatMap((cell, column) => (cell ? column : []))));
  const columns = edges.length - 1;
  const goesOn = !Array.isArray(before) && before?.columns === columns;
  return filled.size > 1 || goesOn ? { lines, columns, isRuled: true } : undefined;
}

function startOf({ left, words }: Piece): number {
  const first = words[0] as Word;
  return left + Math.min(first.right - first.left, first.bottom - first.top) / 2;
}

function placed({ line, walls }: Walled, edges: number[]): GridLine {
  const joined = edges
    .slice(0, -1)
    .map((edge, column) => column > 0 && !walls.some(({ left }) => Math.abs(left - edge) <= MIN_COLUMN_WIDTH));
  const cells: (Piece | undefined)[] = joined.map(() => undefined);
  const columnOf = (piece: Piece): number =>
    Math.min(Math.max(firstIndexWhere(edges, (edge) => edge > startOf(piece)) - 1, 0), cells.length - 1);
  // A spreadsheet leaves out the rule where text runs over into an empty cell, and may leave it out by neglect.
  const starts = new Set(line.pieces.map(columnOf));
  const isAcross = walls.length <= 2 && line.pieces.length === 1;
  for (const piece of line.pieces) {
    let column = columnOf(piece);
    while (
      joined[column] &&
      !starts.has(column - 1) &&
      (isAcross ||
        !joined.some((is, at) => is && at > column && starts.has(at) && !joined.slice(column, at).includes(false)))
    )
      column--;
    const known = cells[column];
    cells[column] = known ? joinPieces(known, piece) : piece;
  }
  return { line, cells, edges, joined, isAcross };
}
