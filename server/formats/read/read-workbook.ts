import { type CellObject, read, type WorkBook, type WorkSheet } from "@e965/xlsx";
import { MEGABYTE } from "../../lib/files.ts";
import { UsageError } from "../../model/errors.ts";
import { quoted } from "../../model/source/file-account.ts";
import { DEFAULT_LOCALE } from "../../values/locale.ts";
import { typeValue } from "../../values/type-value.ts";
import { checkUnzippedSize } from "../archives.ts";
import type { FeatureSet, ReadOptions } from "./feature-set.ts";
import { featuresOf, findTable } from "./find-table.ts";
import { hiddenInOds } from "./hidden-in-ods.ts";
import { type TableRow, widthOf } from "./row-kinds.ts";
import { cellShower, type ShownCell } from "./show-cell.ts";

type Grid = (ShownCell | undefined)[][];

/** A workbook is read whole. */
const MAX_WORKBOOK_BYTES = 200 * MEGABYTE;
const [ZIP_START, XLS_START] = ["504b", "d0cf"];
const READING = { dense: true, cellNF: true, cellStyles: true, cellHTML: false };

/** Each sheet of an XLSX, XLS or ODS workbook that holds anything, with its cells as the sheet shows them. */
export async function readWorkbook(name: string, bytes: Buffer, options: ReadOptions): Promise<FeatureSet[]> {
  const { locale = DEFAULT_LOCALE } = options;
  const book = open(name, bytes);
  const show = cellShower(book, locale);
  const ods = book.bookType === "ods" ? hiddenInOds(bytes) : undefined;
  const sheets = book.SheetNames.flatMap((layer, at) => {
    const sheet: WorkSheet = { ...book.Sheets[layer], ...ods?.[at]?.marks };
    const grid = gridOf(sheet, show);
    const isHidden = Boolean(book.Workbook?.Sheets?.[at]?.Hidden || ods?.[at]?.isHidden);
    return grid.some((row) => row.some((cell) => cell?.text.trim())) ? { layer, isHidden, sheet, grid } : [];
  });
  const sets: FeatureSet[] = [];
  for (const { layer, isHidden, sheet, grid } of sheets) {
    const set = await readSheet(sheets.length > 1 ? `"${layer}" in ${name}` : name, sheet, grid, locale).catch(
      (error): FeatureSet => {
        if (sheets.length === 1 || !(error instanceof UsageError)) throw error;
        return { features: [], fault: error.message };
      },
    );
    sets.push({ ...set, layer, isHidden });
  }
  return sets;
}

function open(name: string, bytes: Buffer): WorkBook {
  const start = bytes.toString("hex", 0, 2);
  if (start === ZIP_START) checkUnzippedSize(name, bytes, MAX_WORKBOOK_BYTES);
  try {
    // The library would take any other bytes for a table of text.
    if (start === ZIP_START || start === XLS_START) return read(bytes, READING);
  } catch {
    // Its messages name the parts of a format, which are no help to a user.
  }
  throw new UsageError(
    `${name} is damaged, has a password, or is no workbook. Open it in a spreadsheet and save it as .xlsx.`,
  );
}

/** A cell that is merged down several rows is in each of them. */
function gridOf(sheet: WorkSheet, show: (cell: CellObject) => ShownCell): Grid {
  const data: (CellObject[] | undefined)[] = sheet["!data"] ?? [];
  const grid: Grid = Array.from(data, (row) => row?.map((cell) => cell && show(cell)) ?? []);
  for (const { s: first, e: last } of sheet["!merges"] ?? []) {
    for (const row of grid.slice(first.r + 1, last.r + 1))
      if (row.some((cell) => cell?.text)) row[first.c] = grid[first.r]?.[first.c];
  }
  return grid;
}

async function readSheet(name: string, sheet: WorkSheet, grid: Grid, locale: string): Promise<FeatureSet> {
  const inIso = misleadingDates(grid, locale);
  // Columns that hold nothing, such as a margin, are none of the table's.
  const used = new Set<number>();
  for (const row of grid) row.forEach((cell, at) => void (cell?.text.trim() && used.add(at)));
  const positions = [...used].sort((a, b) => a - b);
  async function* rows(): AsyncGenerator<TableRow> {
    for (const [at, row] of grid.entries()) {
      const cells = row.length ? positions.map((n) => (inIso.has(n) && row[n]?.iso) || (row[n]?.text ?? "")) : [];
      const exact = positions.flatMap((n, column) => (row[n]?.unrounded ? [[column, row[n].unrounded] as const] : []));
      yield { line: at + 1, cells: widthOf(cells) ? cells : [], ...(exact.length && { unrounded: new Map(exact) }) };
    }
  }
  const table = await findTable(name, rows(), positions.length);
  const set = await featuresOf(name, table);
  const columnsWhere = (test: (at: number) => unknown): string[] =>
    table.columns.filter((_, at) => test(positions[at] ?? -1));
  const hiddenRows = set.features.filter(({ line = 0 }) => sheet["!rows"]?.[line - 1]?.hidden).length;
  const dates = columnsWhere((at) => inIso.has(at));
  const notes = [
    hiddenRows && `Rows that the sheet hides or filters out are read too: ${hiddenRows} of ${name}.`,
    dates.length && `The dates in ${quoted(dates)} are given year first, since as shown they could be misread.`,
  ];
  return {
    ...set,
    hiddenColumns: columnsWhere((at) => sheet["!cols"]?.[at]?.hidden),
    notes: notes.filter((note) => note !== 0),
  };
}

/** The columns with a date that shows as another day would be typed in this locale, or with no year. */
function misleadingDates(grid: Grid, locale: string): Set<number> {
  const columns = new Set<number>();
  const sound = new Set<string>();
  for (const row of grid) {
    row.forEach((cell, at) => {
      if (!cell?.iso || columns.has(at) || sound.has(cell.text + cell.iso)) return;
      if (String(typeValue(cell.text, locale)?.value).startsWith(cell.iso.slice(0, 10)))
        sound.add(cell.text + cell.iso);
      else columns.add(at);
    });
  }
  return columns;
}
