import { basename } from "node:path";
import { withLastEncoding } from "../../../formats/read/decode-file.ts";
import {
  columnsOf,
  eachPoint,
  type FeatureSet,
  freeName,
  type ReadOptions,
} from "../../../formats/read/feature-set.ts";
import { readFeatures } from "../../../formats/read/read-features.ts";
import { mainFiles } from "../../../formats/read/side-files.ts";
import { UsageError } from "../../../model/errors.ts";
import { type DataRecord, type FieldValue, textsOf } from "../../../model/record.ts";
import { type FileAccount, leaveOut, quoted } from "../../../model/source/file-account.ts";
import type { FileReading } from "../../../model/source/source.ts";
import { findColumn } from "./address-columns.ts";
import { chooseTable } from "./choose-table.ts";

export interface ReadChoices extends ReadOptions {
  /** One sheet or layer of a file that has several, or `ALL_TABLES`. */
  table?: string;
  country: string;
  /** Columns that the user has named, which are read even if their sheet hides them. */
  named?: string[];
  /** How the layer's last file was read, and the columns that it gave. */
  last?: FileReading & { columns: string[] };
}

/** One table of a file. */
export interface OpenedTable {
  file: string;
  set: FeatureSet;
  columns: string[];
  account: FileAccount;
  /** What to remember for the next file. */
  reading: FileReading;
}

/** A file's rows, one record for each of its features. */
export interface Rows extends OpenedTable {
  records: DataRecord[];
  /** The column that the file itself tells its rows by. */
  ownKey?: string;
  /** The column that numbers the points of a multipoint, each of which is a row. */
  pointNumber?: string;
}

const MAX_ROWS = 1_000_000;
const MAX_COLUMNS = 500;
/** A GIS numbers these afresh whenever it writes the file. */
const ROW_NUMBER = /^((ogc_)?fid|objectid|oid)$/i;

/** Reads a table, an XML list or a GIS file. Every value is text, and an empty one is left out. */
export async function readRows(paths: string[], choices: ReadChoices): Promise<Rows> {
  const rows = rowsOfTable(await openTable(onlyFile(paths), choices));
  if (!rows.records.length) throw new UsageError(`${rows.file} has no rows. Check that it is the right file.`);
  return rows;
}

export function rowsOfTable(table: OpenedTable): Rows {
  const { file, account } = table;
  const columns = [...table.columns];
  const addColumn = (name: string): string => columns[columns.push(freeName(name, columns)) - 1] as string;
  const { features, idColumn } = table.set;
  if (columns.length > MAX_COLUMNS)
    throw new UsageError(`${file} has over ${MAX_COLUMNS} columns, which is the limit.`);
  const idName = idColumn || "id";
  const hasIds = features.some(({ id, properties }) => id !== undefined && id !== String(properties?.[idName]));
  const id = hasIds ? addColumn(columns.includes(idName) ? "feature_id" : idName) : undefined;
  const points = features.map(eachPoint);
  const pointNumber = points.some(({ length }) => length > 1) ? addColumn("point_number") : undefined;
  if (pointNumber) account.notes.push(`Each point of a multipoint is a row, numbered in "${pointNumber}".`);
  const set = { ...table.set, features: points.flatMap((all, at) => (all.length ? all : features.slice(at, at + 1))) };
  if (set.features.length > MAX_ROWS)
    throw new UsageError(`${file} has over ${MAX_ROWS.toLocaleString("en")} rows, which is the limit. Split it.`);
  const records = features.flatMap(({ properties, fault, line, id: own }, at): DataRecord[] => {
    // Its cells are shifted, and a licence under the wrong heading is a false lead.
    if (fault)
      throw new UsageError(
        `Row ${line} of ${file} has ${fault}. Put quotation marks around cells that hold the separator.`,
      );
    const record = recordOf(id ? { ...properties, [id]: own } : (properties ?? {}));
    const all = points[at] ?? [];
    return pointNumber && all.length ? all.map((_, n) => ({ ...record, [pointNumber]: String(n + 1) })) : [record];
  });
  const ownKey = id && !ROW_NUMBER.test(id) ? id : undefined;
  return { ...table, set, columns, records, ownKey, pointNumber };
}

/** Reads the table that is meant, without the columns that its sheet hides. */
export async function openTable(path: string, choices: ReadChoices): Promise<OpenedTable> {
  const { last, named = [] } = choices;
  const file = basename(path);
  const crs = choices.crs ?? last?.crs;
  const { contents, encoding } = await withLastEncoding(last?.encoding, async (earlier) => {
    const encoding = choices.encoding ?? earlier;
    return { contents: await readFeatures(path, { ...choices, crs, encoding }), encoding };
  });
  const { set, account, table } = chooseTable(file, contents, choices);
  const all = columnsOf(set);
  const wanted = [...named, ...named.flatMap((names) => names.split(",")), ...(last?.columns ?? [])].map((name) =>
    findColumn(all, name),
  );
  const hidden = all.filter((column) => set.hiddenColumns?.includes(column));
  const [kept, unwanted] = [
    hidden.filter((one) => wanted.includes(one)),
    hidden.filter((one) => !wanted.includes(one)),
  ];
  for (const column of unwanted) {
    leaveOut(account.leftOut, "column", column, "hidden");
    for (const { properties } of set.features) delete properties?.[column];
  }
  if (kept.length) account.notes.push(`The sheet hides ${quoted(kept)}, which is in use here and so is read.`);
  const columns = all.filter((column) => !unwanted.includes(column));
  return { file, set, columns, account, reading: { table, crs, encoding: encoding ?? last?.encoding } };
}

export function onlyFile(paths: string[]): string {
  const [path, ...others] = mainFiles(paths);
  if (!path || others.length) throw new UsageError("Give one file to import. A Shapefile goes with its side files.");
  return path;
}

function recordOf(properties: object): DataRecord {
  return Object.fromEntries(
    Object.entries(properties).flatMap(([field, raw]) => {
      const value = fieldValueOf(raw);
      return value ? [[field, value]] : [];
    }),
  );
}

/** Line breaks stay. Other white space, and the NULs that pad a fixed-width field, are as a page would show it. */
function fieldValueOf(raw: unknown): FieldValue | undefined {
  if (typeof raw !== "object" || raw === null) {
    return String(raw ?? "")
      .replaceAll("\0", " ")
      .trim()
      .replace(/\s+/g, (gap) => "\n".repeat(gap.match(/\r\n?|\n/g)?.length ?? 0) || " ");
  }
  const value = Array.isArray(raw) ? (raw.map(fieldValueOf).filter(Boolean) as FieldValue) : recordOf(raw);
  return textsOf(value).length ? value : undefined;
}
