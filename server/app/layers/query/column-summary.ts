import type { ColumnSummary, Span } from "../../../contract/layers.ts";
import type { LayerColumn } from "../../../model/layer/layer-columns.ts";
import type { Cell } from "../../../store/layers/sort-rows.ts";

const MAX_VALUES = 200;
const CLASSES = 5;
const BINS = 24;

export function summariseColumn({ type }: LayerColumn, cells: Cell[], passes: Uint8Array): ColumnSummary {
  const passing = cells.filter((_, row) => passes[row]);
  const blank = passing.filter((cell) => cell === null).length;
  const nothing = { type, blank, values: [], distinct: 0, others: 0, classes: [], bins: [] };
  return { ...nothing, ...(type === "text" ? summariseTexts(cells, passing) : summariseNumbers(cells, passing)) };
}

function summariseTexts(cells: Cell[], passing: Cell[]): Partial<ColumnSummary> {
  const [all, counts] = [tally(cells), tally(passing)];
  const ranked = [...all]
    .sort(([a, countOfA], [b, countOfB]) => countOfB - countOfA || (a < b ? -1 : 1))
    .map(([value]) => ({ value, count: counts.get(value) ?? 0 }));
  const others = ranked.slice(MAX_VALUES).reduce((sum, { count }) => sum + count, 0);
  return { values: ranked.slice(0, MAX_VALUES), distinct: all.size, others };
}

function tally(cells: Cell[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const cell of cells) {
    if (cell === null) continue;
    for (const text of Array.isArray(cell) ? new Set(cell) : [String(cell)])
      counts.set(text, (counts.get(text) ?? 0) + 1);
  }
  return counts;
}

function summariseNumbers(cells: Cell[], passing: Cell[]): Partial<ColumnSummary> {
  const all = Float64Array.from(cells.filter((cell) => typeof cell === "number")).sort();
  const [least, most] = [all.at(0), all.at(-1)];
  if (least === undefined || most === undefined) return {};
  const distinct = all.filter((value, n) => value !== all[n - 1]);
  // A few values, such as numbers of bedrooms, each get a class.
  const ranked = distinct.length <= CLASSES ? distinct : all;
  function spans(count: number, edgeAt: (share: number) => number): Span[] {
    const edges = [...new Set(Array.from({ length: count }, (_, n) => edgeAt(n / count)))];
    const found = edges.map((from, n) => ({ from, to: edges[n + 1] ?? (most as number), most: from, count: 0 }));
    const spanOf = (value: number): Span => found.findLast(({ from }) => from <= value) as Span;
    for (const value of distinct) spanOf(value).most = value;
    for (const cell of passing) if (typeof cell === "number") spanOf(cell).count++;
    return found;
  }
  return {
    classes: spans(CLASSES, (share) => ranked[Math.floor(share * ranked.length)] as number),
    bins: spans(BINS, (share) => least + share * (most - least)),
  };
}
