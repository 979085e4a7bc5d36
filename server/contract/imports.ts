import type { DataRecord } from "../model/record.ts";
import type { FileAccount } from "../model/source/file-account.ts";
import type { Turnover } from "../model/source/run.ts";
import type { FileReading, ImportedColumns } from "../model/source/source.ts";
import type { Geocoding } from "../model/town/geocoding.ts";

export interface FileTable {
  name: string;
  rows: number;
  isHidden: boolean;
}

export interface ImportPreview {
  file: string;
  rows: number;
  /** Rows that are the same as an earlier one in every column, and so add no feature. */
  repeats: number;
  /** How its rows stand to those of the file that it replaces. */
  turnover?: Turnover;
  fields: string[];
  columns: ImportedColumns;
  /** The sheet, encoding and coordinate system, whether given, remembered or worked out. */
  reading: FileReading;
  locale?: string;
  blurMetres?: number;
  account: FileAccount;
  /** The sources with the same columns, where the file would make a new one. */
  lookalikes: Lookalike[];
  sample: { record: DataRecord; geocoding: Geocoding }[];
}

/** An imported source that a file may be a newer copy of. */
export interface Lookalike {
  layer: string;
  source: string;
}
