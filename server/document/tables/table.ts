import type { Cell, Row, Table } from "../blocks.ts";
import { isBold, type Piece } from "../layout/lines.ts";
import { splitBefore } from "../layout/tally.ts";
import { breaksOf, coversColumn, rulesBetween } from "./breaks.ts";
import type { Grid, GridLine } from "./grid.ts";
import { headerLength, repeatsHeader } from "./header.ts";
import { rowsOf } from "./rows.ts";
import { joinWraps, widthsOf } from "./wraps.ts";

/** A cell before its lines are joined. One that another spans has none. */
interface Slot extends Cell {
  pieces: Piece[];
  columns: number;
  rows: number;
}

export function tableOf(whole: Grid): Table {
  const breaks = breaksOf(whole);
  const header = whole.lines.slice(0, headerLength(whole, breaks));
  const grid = { ...whole, lines: withoutRepeats(whole.lines.slice(header.length), header, breaks) };
  const rows = rowsOf(grid, breaks);
  const slots = rows.map((row) => slotsOf(row, grid.columns));
  const widths = widthsOf(grid);
  const hasRules = grid.lines.some(({ line }) => line.area.levels.length);
  for (const [column, width] of widths.entries()) {
    if (hasRules) spanRows(rows, slots, column, grid.isRuled);
    const own = slots.map((row) => row[column]).filter((slot) => slot !== undefined);
    const texts = joinWraps(
      own.map(({ pieces }) => pieces),
      width,
    );
    for (const [n, slot] of own.entries()) slot.lines = texts[n] ?? [];
  }
  const body = slots.map((row, n): Row => {
    const isHeading = rows[n]?.[0]?.isAcross && row[0]?.pieces.every(isBold);
    return { isHeader: isHeading, isHeading, cells: row.filter((slot) => slot !== undefined) };
  });
  const head = splitBefore(header, (one, before) => breaks.get(one) === "drawn" || one.isAcross || before.isAcross).map(
    (lines): Row => ({
      isHeader: true,
      cells: slotsOf(lines, grid.columns).flatMap((slot) =>
        slot ? { lines: slot.pieces.map(({ words }) => words), columns: slot.columns } : [],
      ),
    }),
  );
  return { kind: "table", rows: unfolded(head, body) };
}

/** A narrow list may be printed in two or three halves side by side, each under the same header. */
function unfolded(head: Row[], body: Row[]): Row[] {
  const names =
    head.at(-1)?.cells.map(({ lines }) =>
      lines
        .flat()
        .map(({ text }) => text)
        .join(" "),
    ) ?? [];
  const width = names.indexOf(names[0] ?? "", 1);
  const isFolded =
    head.length === 1 &&
    width > 1 &&
    names.every((name, n) => name === names[n % width]) &&
    body.every(({ cells }) => cells.length === names.length);
  if (!isFolded) return [...head, ...body];
  const halfOf = (row: Row, from: number): Row => ({ ...row, cells: row.cells.slice(from, from + width) });
  const halves = names.flatMap((_, from) => (from % width ? [] : body.map((row) => halfOf(row, from))));
  return [halfOf(head[0] as Row, 0), ...halves.filter(({ cells }) => cells.some(({ lines }) => lines.length))];
}

/** The line after a repeated header at the top of a sheet is that sheet's first. */
function withoutRepeats(lines: GridLine[], header: GridLine[], breaks: ReturnType<typeof breaksOf>): GridLine[] {
  if (!header.length) return lines;
  const isHeader = repeatsHeader(header);
  const whole = Math.max(2, ...header.map(({ line }) => line.pieces.length));
  const runs = splitBefore(lines, (one, before) => isHeader(one) !== isHeader(before));
  return runs.flatMap((run, n) => {
    // A few of the header's words in a row are that row's own.
    if (!isHeader(run[0] as GridLine) || run.flatMap(({ line }) => line.pieces).length <= whole / 2) return run;
    const next = runs[n + 1]?.[0];
    if (next) breaks.set(next, breaks.get(run[0] as GridLine) === "sheet" ? "sheet" : "drawn");
    return [];
  });
}

function slotsOf(row: GridLine[], width: number): (Slot | undefined)[] {
  const slots: (Slot | undefined)[] = [];
  let open: Slot | undefined;
  for (let column = 0; column < width; column++) {
    const pieces: Piece[] = [];
    for (const { cells } of row) if (cells[column]) pieces.push(cells[column] as Piece);
    const isJoined = open && !pieces.length && row.every(({ isAcross, joined }) => isAcross || joined?.[column]);
    if (open && isJoined) open.columns++;
    else open = { pieces, lines: [], columns: 1, rows: 1 };
    slots.push(isJoined ? undefined : open);
  }
  return slots;
}

/** Where the rule between two rows stops short of a column, the cell there belongs to both. */
function spanRows(rows: GridLine[][], slots: (Slot | undefined)[][], column: number, isRuled: boolean): void {
  const isOpenAbove = (n: number): boolean => {
    const [above, one] = [rows[n - 1]?.at(-1) as GridLine, rows[n]?.[0] as GridLine];
    const [upper, lower] = [slots[n - 1]?.[column], slots[n]?.[column]];
    if (
      !upper ||
      upper.columns !== lower?.columns ||
      above.line.area !== one.line.area ||
      one.isAcross ||
      above.isAcross
    )
      return false;
    const rules = rulesBetween(above.line, one.line);
    const middle = ((one.edges[column] as number) + (one.edges[column + 1] as number)) / 2;
    if (rules.some(({ left, right }) => left < middle && right > middle)) return false;
    return rules.some((rule) => one.edges.some((_, at) => coversColumn(rule, one.edges, at)));
  };
  for (const group of splitBefore([...rows.keys()], (n) => !isOpenAbove(n))) {
    if (group.length === 1) continue;
    const own = group.map((n) => slots[n]?.[column] as Slot);
    const filled = own.filter(({ pieces }) => pieces.length).length;
    const pieces = own.flatMap((slot) => slot.pieces);
    const isLevel = group.every((n) => rows[n]?.some(({ cells, line }) => cells[column] && line.pieces.length > 1));
    if (filled === 0 || (isRuled ? isLevel : filled > 1)) continue;
    Object.assign(own[0] as Slot, { pieces, rows: group.length });
    for (const n of group.slice(1)) (slots[n] as (Slot | undefined)[])[column] = undefined;
  }
}
