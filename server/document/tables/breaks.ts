import { firstIndexWhere } from "../../lib/collections.ts";
import { type Line, middleOf } from "../layout/lines.ts";
import { quantile } from "../layout/tally.ts";
import type { Box } from "../reading.ts";
import type { Grid, GridLine } from "./grid.ts";

/** What parts a line from the one before: a rule or a change of colour, more white than usual, or the end of a sheet. */
export type Break = "drawn" | "gap" | "sheet" | undefined;

/** In ems: the white that a gap has beyond that between a cell's own lines. */
const MIN_EXTRA_GAP = { printed: 0.12, scanned: 0.3 };
const MIN_PITCH = 0.85;
/** A rule under less of an unruled table than this is an underline. */
const MIN_RULE_SHARE = 0.5;
const COLUMN_TOLERANCE = 4;

export function breaksOf({ lines, isRuled }: Grid): Map<GridLine, Break> {
  const pitch = tightestPitch(lines);
  const colours = lines.map(coloursBehind);
  return new Map(
    lines.map((one, n): [GridLine, Break] => {
      const [{ line }, above] = [one, lines[n - 1]?.line];
      if (line.area !== above?.area) return [one, "sheet"];
      const isShaded = colours[n]?.every((colour, at) => colour !== colours[n - 1]?.[at]);
      if (isShaded || rulesBetween(above, line).some((rule) => partsRows(rule, one.edges, isRuled)))
        return [one, "drawn"];
      const extra = line.area.sheet.scan ? MIN_EXTRA_GAP.scanned : MIN_EXTRA_GAP.printed;
      return [one, (line.bottom - above.bottom) / line.size > pitch + extra ? "gap" : undefined];
    }),
  );
}

export function rulesBetween(above: Line, below: Line): Box[] {
  const { levels } = below.area;
  const under = (line: Line): number => firstIndexWhere(levels, ({ top }) => top > middleOf(line));
  return levels.slice(under(above), under(below));
}

export function coversColumn({ left, right }: Box, edges: number[], column: number): boolean {
  return (
    left <= (edges[column] as number) + COLUMN_TOLERANCE && right >= (edges[column + 1] as number) - COLUMN_TOLERANCE
  );
}

function partsRows(rule: Box, edges: number[], isRuled: boolean): boolean {
  if (isRuled && edges.some((_, column) => coversColumn(rule, edges, column))) return true;
  return rule.right - rule.left >= ((edges.at(-1) as number) - (edges[0] as number)) * MIN_RULE_SHARE;
}

/** The least distance from a line to the next in the same column, in ems. */
function tightestPitch(lines: GridLine[]): number {
  const last: (Line | undefined)[] = [];
  const pitches: number[] = [];
  for (const { line, cells } of lines) {
    for (const [column, cell] of cells.entries()) {
      if (!cell) continue;
      const above = last[column];
      const pitch = above?.area === line.area ? (line.bottom - above.bottom) / line.size : 0;
      if (pitch >= MIN_PITCH) pitches.push(pitch);
      last[column] = line;
    }
  }
  return quantile(pitches, lines[0]?.line.area.sheet.scan ? 0.05 : 0) ?? Infinity;
}

/** At two places across the table, so that one marked cell is no stripe. */
function coloursBehind({ line, edges }: GridLine): (number | undefined)[] {
  const { sheet, shift } = line.area;
  const y = middleOf(line);
  const [left, right] = [(edges[0] as number) - shift, (edges.at(-1) as number) - shift];
  return [0.27, 0.73].map((share) => {
    const x = left + (right - left) * share;
    return sheet.shades.findLast((shade) => shade.top <= y && shade.bottom > y && shade.left <= x && shade.right > x)
      ?.colour;
  });
}
