import { UsageError } from "../../model/errors.ts";
import { type LeftOut, leaveOut } from "../../model/source/file-account.ts";
import type { FeatureSet, RawFeature } from "./feature-set.ts";
import { filledIn, isNote, isTotal, isUnits, looksLikeData, type TableRow, widthOf } from "./row-kinds.ts";

export interface Table {
  /** Distinct, and never empty. */
  columns: string[];
  rows: AsyncIterable<TableRow>;
  /** Every other row but the header, and the empty ones at either end. Complete once the rows have been read. */
  leftOut: LeftOut[];
}

export const SAMPLE_ROWS = 30;
const MAX_COLUMNS = 2000;
/** A table is held whole, and its size in bytes says little of the memory that it takes. */
const MAX_ROWS = 2_000_000;
const MAX_CELLS = 30_000_000;
const MAX_NOTE_ROWS = 100;

/** Finds the table among rows as people lay them out: with a title, units, gaps, totals and footnotes. */
export async function findTable(name: string, rows: AsyncGenerator<TableRow>, minWidth = 0): Promise<Table> {
  const lead: TableRow[] = [];
  const sample: TableRow[] = [];
  while (sample.length < SAMPLE_ROWS) {
    const { done, value: row } = await rows.next();
    if (done) break;
    if (widthOf(row.cells)) sample.push(row);
    if (sample.length) lead.push(row);
  }
  const headerAt = findHeader(name, sample);
  const [header, first, ...below] = sample.slice(headerAt) as [TableRow, ...TableRow[]];
  const widths = sample.slice(headerAt).map(({ cells }) => Math.min(widthOf(cells), header.cells.length));
  const width = Math.max(minWidth, ...widths);
  if (width > MAX_COLUMNS)
    throw new UsageError(`${name} has more than the limit of ${MAX_COLUMNS} columns. Delete some.`);
  const leftOut: LeftOut[] = [];
  const units = width > 1 && first && isUnits(first.cells, below) ? first : undefined;
  for (const { line, cells } of lead.slice(0, lead.indexOf(header)))
    leaveOut(leftOut, "row", line, widthOf(cells) ? "above the header" : "empty");
  const headings = filledIn(header.cells).join();
  const reasonFor = (row: TableRow): string | undefined => {
    if (row === units) return "units, under the header";
    if (row.cells[0] === header.cells[0] && filledIn(row.cells).join() === headings) return "the header again";
    return width > 1 && isTotal(row.cells) ? "a total" : undefined;
  };
  const body = bodyRows([lead.slice(lead.indexOf(header) + 1), rows], width, reasonFor, leftOut);
  return { columns: distinctNames(header.cells, width), rows: body, leftOut };
}

/** The whole of a table, as features with no geometry. */
export async function featuresOf(name: string, { columns, rows, leftOut }: Table): Promise<FeatureSet> {
  const blank = Object.fromEntries(columns.map((column) => [column, ""]));
  const features: RawFeature[] = [];
  const maxRows = Math.min(MAX_ROWS, Math.floor(MAX_CELLS / columns.length));
  for await (const { line, cells, unrounded } of rows) {
    if (features.length === maxRows) {
      throw new UsageError(
        `${name} has more than ${maxRows.toLocaleString("en")} rows, which is the limit for ${columns.length} columns. Split it.`,
      );
    }
    const properties = { ...blank };
    for (const [at, column] of columns.entries()) properties[column] = cells[at] ?? "";
    const feature: RawFeature = { geometry: null, properties, line };
    if (unrounded) feature.unrounded = Object.fromEntries([...unrounded].map(([at, text]) => [columns[at], text]));
    if (cells.length > columns.length)
      Object.assign(feature, { fault: "more cells than the header has", surplus: cells.slice(columns.length) });
    features.push(feature);
  }
  return { features, columns, leftOut };
}

async function* bodyRows(
  sources: (Iterable<TableRow> | AsyncIterable<TableRow>)[],
  width: number,
  reasonFor: (row: TableRow) => string | undefined,
  leftOut: LeftOut[],
): AsyncIterable<TableRow> {
  const fitted = (row: TableRow): TableRow => {
    while (row.cells.length < width) row.cells.push("");
    row.cells.length = Math.max(widthOf(row.cells), width);
    return row;
  };
  // In a table of one column, an empty cell is a row like any other.
  const isEmpty = ({ cells }: TableRow): boolean => (width > 1 ? widthOf(cells) : cells.length) === 0;
  // A remark is a footnote only if no data follows it.
  let notes: TableRow[] = [];
  let gap: number[] = [];
  let isApart = false;
  for (const source of sources) {
    for await (const row of source) {
      if (isEmpty(row)) {
        gap.push(row.line);
        isApart = true;
        continue;
      }
      for (const line of gap) leaveOut(leftOut, "row", line, "empty");
      gap = [];
      const reason = reasonFor(row);
      if (reason) leaveOut(leftOut, "row", row.line, reason);
      else if (width > 1 && notes.length < MAX_NOTE_ROWS && isNote(row.cells, isApart)) notes.push(row);
      else {
        for (const held of notes) yield fitted(held);
        [notes, isApart] = [[], false];
        yield fitted(row);
      }
    }
  }
  for (const { line } of notes) leaveOut(leftOut, "row", line, "a note under the table");
}

/** The first row that is about as full as the fullest. Titles and notes above it fill a cell or two. */
function findHeader(name: string, sample: TableRow[]): number {
  if (sample.length === 0) throw new UsageError(`${name} is empty. It needs a header row, then the rows of data.`);
  const filled = sample.map(({ cells }) => filledIn(cells).length);
  const usual = filled.toSorted((a, b) => a - b)[Math.floor(filled.length * 0.75)] ?? 1;
  const at = filled.findIndex((count) => count > usual * 0.6 || count >= usual);
  const isData = (row?: TableRow): boolean => !row || looksLikeData(row.cells);
  // Under a row that groups the columns, the headings of ungrouped ones are merged down, and so repeat.
  const repeats = sample[at + 1]?.cells.some((cell, n) => cell.trim() && cell === sample[at]?.cells[n]);
  const isLowerTier = repeats && !isData(sample[at + 1]) && (filled[at + 1] ?? 0) > (filled[at] ?? 0);
  if (!isData(sample[at])) return isLowerTier ? at + 1 : at;
  if (at > 0 && !isData(sample[at - 1])) return at - 1;
  throw new UsageError(
    `${name} has no header: row ${sample[at]?.line} holds data. Add a first row that names the columns.`,
  );
}

function distinctNames(header: string[], width: number): string[] {
  const names = new Set<string>();
  for (let at = 0; at < width; at++) {
    const name = header[at]?.trim() || `column ${at + 1}`;
    let distinct = name;
    for (let copy = 2; names.has(distinct); copy++) distinct = `${name} ${copy}`;
    names.add(distinct);
  }
  return [...names];
}
