import { remember } from "../../lib/collections.ts";
import { groupBy } from "../../lib/group-by.ts";
import { type Area, gapBetween, type Line, type Piece } from "./lines.ts";
import { segmentsOf } from "./segments.ts";
import { countsOf, quantile } from "./tally.ts";

/** What all of a document's prose shows about how it is set. */
export interface Setting {
  /** Of the usual type, in points. */
  size: number;
  /** The white between a paragraph's lines, in ems. */
  leading: number;
  /** Captions that open several lines. */
  labels: Set<string>;
  /** Where lines wrap. */
  marginOf(area: Area): number;
}

/** In ems. */
const MAX_LEADING = 1.4;
/** Text that falls further short of the margin that mirrors its left one was not wrapped by it. */
const MAX_SHORTFALL = 0.15;
/** So many sentences that go on from the same place show where the margin is. */
const MIN_WRAPS_SEEN = 3;

export function settingOf(lines: Line[]): Setting {
  const byArea = groupBy(lines, ({ area }) => area);
  const margins = new Map<Area, number>();
  const wraps = lines.flatMap((line, n) =>
    n && /^\p{Ll}/u.test(line.pieces[0]?.text ?? "") ? (gapBetween(lines[n - 1] as Line, line) ?? []) : [],
  );
  const gaps =
    wraps.length > 2 ? wraps : lines.flatMap((line, n) => (n ? (gapBetween(lines[n - 1] as Line, line) ?? []) : []));
  const labels = countsOf(lines.flatMap((line) => segmentsOf(line).flatMap(({ label }) => label ?? [])));
  return {
    size:
      quantile(
        lines.map(({ size }) => size),
        0.5,
      ) ?? 0,
    leading: Math.min(Math.max(quantile(gaps, gaps === wraps ? 0.5 : 0.25) ?? 0, 0.1), MAX_LEADING),
    labels: new Set([...labels].flatMap(([label, count]) => (count > 1 ? label : []))),
    marginOf: (area) => remember(margins, area, () => marginOf(area, byArea.get(area) ?? [])),
  };
}

function marginOf(area: Area, lines: Line[]): number {
  const left = Math.min(...lines.map(({ pieces }) => (pieces[0] as Piece).left));
  const rights = lines.map(({ pieces }) => (pieces.at(-1) as Piece).right).sort((a, b) => b - a);
  // One long line, such as a link, may overhang.
  const right = rights[Math.floor(rights.length / 20)] ?? 0;
  const wrapped = lines.filter(
    (line, n) =>
      /^\p{Ll}/u.test(lines[n + 1]?.pieces[0]?.text ?? "") &&
      (line.pieces.at(-1) as Piece).right > right - (right - left) * MAX_SHORTFALL,
  );
  if (wrapped.length >= MIN_WRAPS_SEEN) return right;
  const mirrored = area.margin ?? area.right - (left - area.left);
  return Math.max(right, mirrored - (mirrored - left) * MAX_SHORTFALL);
}
