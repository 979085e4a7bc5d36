import { maxBy } from "../../lib/collections.ts";
import { commonest, shareOf } from "../layout/tally.ts";
import { PLAIN_WORDS, shapeOf } from "../layout/wording.ts";
import type { GridLine } from "./grid.ts";

/** The lines of which each row has one: those that hold its number, its date and whatever else never wraps. */
export interface Anchors {
  lines: Set<GridLine>;
  /** The columns that such a line usually fills. */
  columns: number[];
  /** From 0 to 1: how like such a line another is, in the shapes of its cells. */
  likeness(one: GridLine): number;
}

const MAX_LINES_SAMPLED = 400;
const MIN_USUAL_SHARE = 0.6;
/** A line without the key is a row if it is this like one, and if the other lines of its kind are too. */
const MIN_LIKENESS = { inCompany: 0.6, alone: 0.8 };
const MIN_COMPANY = 0.8;

export function anchorsOf(lines: GridLine[], width: number): Anchors {
  const shapes = new Map(lines.map((one) => [one, one.cells.map((cell) => cell && shapeOf(cell))]));
  const all = Array.from({ length: width }, (_, column) => column);
  const sample = lines.slice(0, MAX_LINES_SAMPLED);

  /** The usual shape of each cell, on the lines that fill one column. */
  function patternOf(key: number): { key: number; usual: (string | undefined)[]; score: number } {
    const own = sample.filter(({ cells }) => cells[key]).map((one) => shapes.get(one) as (string | undefined)[]);
    const modes = all.map((column) => commonest(own.map((row) => row[column]).filter(Boolean)));
    const score = modes.reduce((sum, mode) => sum + (mode ? (mode.count - 0.5) / own.length : 0), 0);
    const isUsual = (column: number): boolean => shareOf(own, (row) => row[column]) >= MIN_USUAL_SHARE;
    return { key, score, usual: modes.map((mode, column) => (isUsual(column) ? mode?.value : undefined)) };
  }

  const { key, usual } = maxBy(all.map(patternOf), ({ score }) => score) as ReturnType<typeof patternOf>;
  const columns = all.filter((column) => usual[column]);
  const others = columns.filter((column) => column !== key);
  const matches = (one: GridLine, among: number[]): number[] =>
    among.filter((column) => shapes.get(one)?.[column] === usual[column]);
  function isRowLike(one: GridLine, least: number): boolean {
    const met = matches(one, others);
    const hasFigure = usual[key] === PLAIN_WORDS || met.some((column) => usual[column] !== PLAIN_WORDS);
    return met.length >= Math.max(2, others.length * least) && hasFigure;
  }

  // The fullest lines may be only the first of each group, or those that have a remark.
  const anchors = new Set(lines.filter(({ cells }) => cells[key]));
  const rest = lines.filter((one) => !anchors.has(one));
  const extras = others
    .map((column) => rest.filter(({ cells }) => cells[column]))
    // A record's second line differs from its first in some column, time after time.
    .filter(
      (extra) =>
        extra.length > 1 &&
        others.every((column) => shareOf(extra, (one) => !one.cells[column] || matches(one, [column]).length) >= 0.5),
    )
    .map((extra) => ({ extra, share: shareOf(extra, (one) => isRowLike(one, MIN_LIKENESS.inCompany)) }));
  const best = maxBy(extras, ({ share }) => share);
  for (const one of best && best.share >= MIN_COMPANY ? best.extra : []) anchors.add(one);
  for (const one of others.length > 2 ? rest : []) if (isRowLike(one, MIN_LIKENESS.alone)) anchors.add(one);
  const filled = columns.filter((column) => shareOf([...anchors], ({ cells }) => cells[column]) >= MIN_USUAL_SHARE);
  return { lines: anchors, columns: filled, likeness: (one) => matches(one, filled).length / filled.length };
}
