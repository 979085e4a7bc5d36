import { maxBy } from "../../lib/collections.ts";
import type { Box } from "../reading.ts";
import type { Area, Line, Piece } from "./lines.ts";
import { clustersOf, countOf, countsOf, shareOf, splitBefore } from "./tally.ts";
import { shapeOf } from "./wording.ts";

/** Columns of text are at least this share of the sheet's width apart, and the first has this many lines. */
const MIN_COLUMN_PITCH = 0.17;
const MIN_COLUMN_LINES = 8;
const MIN_ALIGNED = 2;
/** In points. */
const EDGE_TOLERANCE = 2;
const RULE_OVERHANG = 10;
const MAX_SHIFT = 40;
const MAX_SCAN_SHIFT = 15;
/** Columns of text hold the same kinds of line. A table's columns do not, and their lines are level with each other. */
const MIN_LIKENESS = 0.6;
const MAX_LEVEL_SHARE = 0.6;
const MAX_TABBED_SHARE = 0.3;
const PROSE_WORDS = 5;
const EDGES_COMPARED = 12;

/** The sheets' lines in the order of reading, column after column, and moved sideways so that they line up. */
export function inReadingOrder(sheets: Line[][]): Line[] {
  let edges: Edge[] = [];
  return sheets.flatMap((sheet) =>
    columnsOf(sheet, { left: 0, right: sheet[0]?.area.sheet.width ?? 0, shift: 0 }).flatMap(({ lines, ...place }) => {
      const own = edgesOf(lines, place.shift);
      const nudge = shiftBetween(own, edges, lines[0]?.area.sheet.scan !== undefined);
      edges = own.length ? own.map(({ at, count }) => ({ at: at + nudge, count })) : edges;
      return moved(lines, { ...place, shift: place.shift + nudge });
    }),
  );
}

type Place = Pick<Area, "left" | "right" | "shift" | "margin">;
type Edge = { at: number; count: number };

function columnsOf(lines: Line[], place: Place): (Place & { lines: Line[] })[] {
  if (!lines.length) return [];
  const first = Math.min(...lines.map(({ pieces }) => (pieces[0] as Piece).left));
  const pitch = (lines[0] as Line).area.sheet.width * MIN_COLUMN_PITCH;
  // A sheet that is drawn from the top down, and never goes back up, has one column.
  const isRowByRow =
    !lines[0]?.area.sheet.scan &&
    lines.every(
      (line, n) =>
        n < MIN_COLUMN_LINES ||
        (line.pieces[0] as Piece).order > ((lines[n - MIN_COLUMN_LINES] as Line).pieces.at(-1) as Piece).order,
    ) &&
    lines.length > 3 * MIN_COLUMN_LINES;
  if (isRowByRow) return [{ ...place, lines }];
  const starts = clustersOf(
    lines.flatMap(({ pieces }) => pieces.map(({ left }) => left)),
    EDGE_TOLERANCE,
  );
  for (const { at, count } of lines.length < MIN_COLUMN_LINES ? [] : starts) {
    if (count < MIN_ALIGNED || at < first + pitch || at > place.right - pitch) continue;
    const x = at - EDGE_TOLERANCE;
    const crosses = ({ pieces }: Line): boolean => pieces.some(({ left, right }) => left < x && right > x);
    const runs = splitBefore(lines, (line, before) => crosses(line) || crosses(before));
    const run = runs.map((each) => sideBySide(each, x)).find(Boolean);
    if (!run) continue;
    const [from, margin] = [lines.indexOf(run[0] as Line), x + place.shift];
    const [left, right] = [sideOf(run, (piece) => piece.left < x), sideOf(run, (piece) => piece.left >= x)];
    const edgeOf = (side: Line[]): number => Math.min(...side.map(({ pieces }) => (pieces[0] as Piece).left));
    return [
      ...columnsOf(lines.slice(0, from), place),
      { ...place, right: x, margin, lines: left },
      ...columnsOf(right, { margin, left: x, right: place.right, shift: place.shift + edgeOf(left) - edgeOf(right) }),
      ...columnsOf(lines.slice(from + run.length), place),
    ];
  }
  return [{ ...place, lines }];
}

/** Those of the lines, from the first, that are two columns of text parted at `x`. */
function sideBySide(run: Line[], x: number): Line[] | undefined {
  if (run.length < MIN_COLUMN_LINES) return undefined;
  const isRight = ({ left }: Piece): boolean => left >= x;
  const { area } = run[0] as Line;
  // A title's date, or a letterhead, may stand above the second column and be drawn before the first.
  for (const from of [0, 1, 2]) {
    const lines = run.slice(from);
    const second = Math.min(...lines.map(({ pieces }) => pieces.find(isRight)?.order ?? Infinity));
    const after = area.sheet.scan
      ? -1
      : lines.findIndex(({ pieces }) => pieces.some((piece) => !isRight(piece) && piece.order > second));
    const own = after < 0 ? lines : lines.slice(0, after);
    if (own.length < MIN_COLUMN_LINES || lines.slice(own.length).some(({ pieces }) => pieces.some(isRight))) continue;
    const [left, right] = [sideOf(own, (piece) => !isRight(piece)), sideOf(own, isRight)];
    if (left.length < MIN_COLUMN_LINES || right.length < MIN_ALIGNED) continue;
    const [top, bottom] = [(right[0] as Line).bottom, (right.at(-1) as Line).top];
    if (
      area.levels.some(
        (rule) =>
          rule.left < x - RULE_OVERHANG &&
          rule.right > x + RULE_OVERHANG &&
          rule.top > top &&
          rule.top < bottom &&
          countOf(right, (line) => line.top < rule.top) > 2,
      )
    )
      return undefined;
    const areAlike = likeness(left, right) >= MIN_LIKENESS;
    const areLevel = left.length + right.length - own.length > Math.min(left.length, right.length) * MAX_LEVEL_SHARE;
    const isProse = (side: Line[]): boolean =>
      shareOf(side, ({ pieces }) => pieces.length === 1 && (pieces[0] as Piece).words.length >= PROSE_WORDS) > 0.5;
    const isColumns = area.sheet.scan
      ? areAlike &&
        shareOf(left, ({ pieces }) => pieces.length > 1) < MAX_TABBED_SHARE &&
        (!areLevel || (isProse(left) && isProse(right)))
      : areAlike || !areLevel;
    return isColumns ? own : undefined;
  }
}

function sideOf(lines: Line[], isOwn: (piece: Piece) => boolean): Line[] {
  return lines.flatMap((line) => {
    const pieces = line.pieces.filter(isOwn);
    const word = pieces[0]?.words[0];
    return word ? [{ ...line, pieces, top: word.top, bottom: word.bottom, size: word.bottom - word.top }] : [];
  });
}

/** From 0 to 1: how far two sides have lines of the same shapes, in the same shares. */
function likeness(a: Line[], b: Line[]): number {
  const [ours, theirs] = [a, b].map((lines) => countsOf(lines.flatMap(({ pieces }) => pieces.map(shapeOf)))) as [
    Map<string, number>,
    Map<string, number>,
  ];
  const totalOf = (counts: Map<string, number>): number => [...counts.values()].reduce((sum, count) => sum + count);
  const [own, other] = [totalOf(ours), totalOf(theirs)];
  return [...ours].reduce((sum, [shape, count]) => sum + Math.min(count / own, (theirs.get(shape) ?? 0) / other), 0);
}

/** Where most pieces begin. */
function edgesOf(lines: Line[], shift: number): Edge[] {
  return clustersOf(
    lines.flatMap(({ pieces }) => pieces.map(({ left }) => left + shift)),
    EDGE_TOLERANCE,
  )
    .filter(({ count }) => count >= MIN_ALIGNED)
    .sort((a, b) => b.count - a.count)
    .slice(0, EDGES_COMPARED);
}

/** Facing pages have different margins, and no two sheets lie alike in a scanner. */
function shiftBetween(edges: Edge[], before: Edge[], isScan: boolean): number {
  const met = (shift: number): number =>
    countOf(edges, ({ at }) => before.some((other) => Math.abs(at + shift - other.at) <= EDGE_TOLERANCE));
  const unmoved = met(0);
  if (unmoved > edges.length / 2) return 0;
  const shifts = edges
    .flatMap(({ at }) => before.map((other) => other.at - at))
    .filter((shift) => Math.abs(shift) <= MAX_SHIFT);
  const best =
    maxBy(
      shifts.sort((a, b) => Math.abs(a) - Math.abs(b)),
      met,
    ) ?? 0;
  const least = isScan && Math.abs(best) <= MAX_SCAN_SHIFT ? 1 : Math.max(MIN_ALIGNED + 1, edges.length / 2);
  return met(best) >= least && met(best) > 2 * unmoved ? best : 0;
}

function moved(lines: Line[], { left, right, shift, margin }: Place): Line[] {
  const whole = (lines[0] as Line).area;
  const move = <T extends Piece | Box>(box: T): T =>
    shift ? { ...box, left: box.left + shift, right: box.right + shift } : box;
  const within = (rules: Box[]): Box[] =>
    rules
      .filter(
        (rule) => rule.right >= left - RULE_OVERHANG && rule.left <= right - (right < whole.right ? RULE_OVERHANG : 0),
      )
      .map(move);
  const area = {
    sheet: whole.sheet,
    left: left + shift,
    right: right + shift,
    shift,
    margin,
    levels: within(whole.levels),
    walls: within(whole.walls),
  };
  return lines.map((line) => ({ ...line, area, pieces: shift ? line.pieces.map(move) : line.pieces }));
}
