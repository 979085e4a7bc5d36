import { maxBy } from "../../lib/collections.ts";
import { isBold, middleOf, type Piece } from "../layout/lines.ts";
import { countOf, shareOf, splitBefore } from "../layout/tally.ts";
import { type Anchors, anchorsOf } from "./anchors.ts";
import type { Break } from "./breaks.ts";
import type { Grid, GridLine } from "./grid.ts";
import { isFull, widthsOf } from "./wraps.ts";

/** Where a row's anchor stands among its lines. */
type Alignment = "top" | "middle" | "bottom";

const MIN_ANCHOR_LIKENESS = 0.7;
/** A column with this many lines in a band is a block, such as an address beside its opening hours. */
const MIN_BLOCK_LINES = 3;
const MAX_ANCHORS_IN_ROW = 20;
const MIN_VOTES = 2;

/**
 * Gathers a table's lines into rows. Rules, stripes or gaps part them into bands, which are the rows unless they hold
 * several anchors that are alike. Then each anchor takes the lines that wrap above or below it.
 */
export function rowsOf(grid: Grid, breaks: Map<GridLine, Break>): GridLine[][] {
  const lines = withHeadings(grid, breaks);
  const anchors = anchorsOf(
    lines.filter(({ isAcross }) => !isAcross),
    grid.columns,
  );
  const bandsAt = (...kinds: Break[]): GridLine[][] =>
    splitBefore(lines, (one, before) => kinds.includes(breaks.get(one)) || !one.isAcross !== !before.isAcross);
  const areRows = (bands: GridLine[][], kind: Break): boolean =>
    countOf(lines, (one, n) => n > 0 && breaks.get(one) === kind) >=
      (grid.isRuled && kind === "drawn" ? 0 : MIN_VOTES) &&
    bands.reduce((sum, band) => sum + (isCrowded(band, anchors) ? band.length : 0), 0) <= lines.length / 2;
  const drawn = bandsAt("drawn", "sheet");
  const hasLongBands =
    !grid.isRuled &&
    shareOf(
      drawn,
      (band) => countOf(band, (one, n) => n > 0 && breaks.get(one) === "gap" && anchors.lines.has(one)) > 1,
    ) > 0.5;
  if (areRows(drawn, "drawn") && !hasLongBands) return mended(drawn, breaks, anchors);
  const bands = bandsAt("drawn", "gap", "sheet");
  const isTrusted = areRows(bands, "gap");
  const alignment = alignmentOf(bands, anchors, grid);
  const rows = bands.flatMap((band) => {
    // Lines above a sheet's first anchor ran over from the sheet before.
    const first =
      alignment === "top" && breaks.get(band[0] as GridLine) === "sheet"
        ? band.findIndex((one) => anchors.lines.has(one))
        : 0;
    const own = band.slice(Math.max(first, 0));
    return [
      ...(first > 0 ? [band.slice(0, first)] : []),
      ...(isTrusted && !isCrowded(own, anchors) ? [own] : splitAtAnchors(own, anchors, alignment)),
    ];
  });
  return mended(rows, breaks, anchors);
}

/** A group's heading may be short enough to fit in a column. It is then known by its type, or by the white above it. */
function withHeadings({ lines, isRuled }: Grid, breaks: Map<GridLine, Break>): GridLine[] {
  if (isRuled) return lines;
  const boldShares =
    lines[0]?.cells.map((_, column) =>
      shareOf(
        lines.filter(({ line }) => line.pieces.length > 1).flatMap(({ cells }) => cells[column] ?? []),
        isBold,
      ),
    ) ?? [];
  for (const [n, one] of lines.entries()) {
    const [column, next] = [one.cells.findIndex(Boolean), lines[n + 1]];
    if (one.line.pieces.length > 1 || !next || next.line.top < one.line.bottom - one.line.size / 4) continue;
    const standsOut =
      (isBold(one.line.pieces[0] as Piece) && (boldShares[column] as number) < 0.2) ||
      one.line.size > next.line.size * 1.3;
    const standsAlone = column === 0 && breaks.get(one) && breaks.get(next) === "gap" && breaks.get(one) !== "sheet";
    if ((standsOut && (breaks.get(one) || column === 0)) || standsAlone)
      lines[n] = Object.assign(one, {
        isAcross: true,
        cells: one.cells.map((_, at) => (at ? undefined : one.line.pieces[0])),
      });
  }
  return lines;
}

function isCrowded(band: GridLine[], anchors: Anchors): boolean {
  if (band.length < 2) return false;
  const own = band.filter((one) => anchors.lines.has(one));
  if (own.length > MAX_ANCHORS_IN_ROW) return true;
  if (
    own.length < 2 ||
    countOf(own, (one) => anchors.likeness(one) >= MIN_ANCHOR_LIKENESS) < Math.max(2, own.length * MIN_ANCHOR_LIKENESS)
  )
    return false;
  const first = anchors.columns[0] as number;
  const isBlock = (column: number): boolean => {
    const stack = band.filter(({ cells }) => cells[column]);
    return (
      stack.length >= MIN_BLOCK_LINES &&
      stack.every(({ line }, n) => n === 0 || line.top - (stack[n - 1] as GridLine).line.bottom < line.size * 0.7)
    );
  };
  return !band[0]?.cells.some((_, column) => column < first && isBlock(column));
}

function alignmentOf(bands: GridLine[][], anchors: Anchors, grid: Grid): Alignment {
  const isAnchor = (one?: GridLine): boolean => one !== undefined && anchors.lines.has(one);
  const lines = bands.flat();
  const offset = countOf(
    lines,
    ({ line }, n) =>
      n > 0 &&
      line.area === lines[n - 1]?.line.area &&
      line.top < (lines[n - 1] as GridLine).line.bottom - line.size / 4,
  );
  if (offset >= MIN_VOTES && offset > (lines.length - anchors.lines.size) / 4) return "middle";
  // A line that wrapped is full. Count the lines that would have to have wrapped, and are not.
  const widths = widthsOf(grid);
  const faults = { top: 0, bottom: 0 };
  for (const band of bands.filter((each) => each.some(isAnchor))) {
    for (const [n, one] of band.entries()) {
      if (isAnchor(one)) continue;
      for (const [column, cell] of one.cells.entries()) {
        const [above, below] = [band[n - 1]?.cells[column], band[n + 1]?.cells[column]];
        if (cell && !(above && isFull(above, cell, widths[column] as number))) faults.top++;
        if (cell && !(below && isFull(cell, below, widths[column] as number))) faults.bottom++;
      }
    }
  }
  return faults.top >= MIN_VOTES && faults.bottom < faults.top / 3 ? "bottom" : "top";
}

function splitAtAnchors(band: GridLine[], anchors: Anchors, alignment: Alignment): GridLine[][] {
  const places = band.flatMap((one, n) => (anchors.lines.has(one) ? n : []));
  const starts = [0];
  for (const [n, next] of places.slice(1).entries()) {
    const at = places[n] as number;
    if (alignment !== "middle") starts.push(alignment === "top" ? next : at + 1);
    else {
      const middleAt = (index: number): number => middleOf((band[index] as GridLine).line);
      const end = 2 * middleAt(at) - middleAt(starts.at(-1) as number);
      const last = maxBy(
        Array.from({ length: next - at }, (_, step) => at + step),
        (index) => -Math.abs(middleAt(index) - end),
      );
      starts.push((last as number) + 1);
    }
  }
  return starts.map((start, n) => band.slice(start, starts[n + 1]));
}

/** A band with no anchor is the rest of the row before: its next paragraph, or what ran over to the next sheet. */
function mended(bands: GridLine[][], breaks: Map<GridLine, Break>, anchors: Anchors): GridLine[][] {
  const isRest = (band: GridLine[], before: GridLine[]): boolean => {
    const [first, kind] = [band[0] as GridLine, breaks.get(band[0] as GridLine)];
    if (kind === "drawn" || first.isAcross || before[0]?.isAcross || band.some((one) => anchors.lines.has(one)))
      return false;
    const filled = countOf(anchors.columns, (column) => band.some(({ cells }) => cells[column]));
    return kind === "sheet" ? filled < anchors.columns.length : filled <= anchors.columns.length / 2;
  };
  return splitBefore(bands, (band, before) => !isRest(band, before)).map((parts) => parts.flat());
}
