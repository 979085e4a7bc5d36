import type { Gazetteer } from "../../geocode/index/gazetteer.ts";
import type { Point } from "../../geocode/index/geometry.ts";
import { atOwnPoint } from "../../geocode/locate/own-point.ts";
import { pointInRecord } from "../../geocode/locate/page-points.ts";
import { locateRecord } from "../../geocode/locate-record.ts";
import type { Located } from "../../geocode/prose/from-mentions.ts";
import type { PlainGeometry } from "../../model/layer/shape.ts";
import { type DataRecord, textsOf } from "../../model/record.ts";
import { describeAccount } from "../../model/source/file-account.ts";
import type { PageRequest } from "../../model/source/page-request.ts";
import { withoutSessionIds } from "../../model/source/session-ids.ts";
import type { ImportedColumns, ImportedFile, SourceSettings } from "../../model/source/source.ts";
import { foundShape } from "../shapes.ts";
import type { Kind, Reply } from "./kind.ts";

/** What an import has in place of a wrapper: its pages are lists of records already. */
export interface ImportedRows {
  rows: { fields: string[] };
}

/** A row of such a page. */
export type SavedRow = DataRecord | [DataRecord, PlainGeometry];

/** An imported file. Its rows are saved as pages of JSON, which a run reads as it would a site's. */
export const FILE: Kind<ImportedRows> = {
  isHandedIn: true,
  hasOwnFields: true,
  firstRequests(settings): PageRequest[] {
    const { file, pages } = fileOf(settings);
    return pages.map((savedAs) => ({ kind: "list", url: `import:${encodeURIComponent(file)}`, savedAs }));
  },
  open: (settings, { rows }) => ({
    fields: rows.fields,
    read: (_, { bytes }) => readSavedRows(JSON.parse(bytes.toString())),
    locate: (geocode, record) =>
      geocode((gazetteer) =>
        locateRow(gazetteer, record, {
          columns: fileOf(settings).columns,
          addressFields: settings.address,
          blurMetres: settings.blurMetres,
        }),
      ),
  }),
  remarks(settings, repeats): string[] {
    const { account } = fileOf(settings);
    const repeated = `Rows that repeat another in every column are kept once: ${repeats} in this file.`;
    return [...(account ? describeAccount(account) : []), ...(repeats ? [repeated] : [])];
  },
};

/** Whether a field was made of a file's columns, as a whole address is, and is not one of them. */
export function isAddedColumn({ imported, address }: SourceSettings, field: string): boolean {
  if (imported?.columns.isWeighed && imported.columns.point?.includes(field)) return true;
  return Boolean(imported && address?.includes(field) && !imported.columns.address.includes(field));
}

export interface RowLocating {
  columns: ImportedColumns;
  addressFields?: string[];
  blurMetres?: number;
}

/** A row is geocoded as a crawled record is, unless the file has a point for it. */
export function locateRow(
  gazetteer: Gazetteer,
  record: DataRecord,
  { columns, addressFields = [], blurMetres }: RowLocating,
): Located {
  const point = (columns.point ?? []).map((field) => Number(record[field])) as Point;
  const hasPoint = Number.isFinite(point[0] + point[1]);
  const lines = addressFields.map((field) => [field, textsOf(record[field]).map((text) => text.replace(/\n+/g, " "))]);
  // With no address columns, another column's text is no guide to where the row is.
  const locating = addressFields.length ? { ...record, ...Object.fromEntries(lines) } : {};
  const located = locateRecord(gazetteer, locating, {
    addressFields,
    point: hasPoint && (columns.isWeighed || blurMetres) ? point : undefined,
    blurMetres,
  });
  if (blurMetres) return located;
  const standsAlone = columns.hasShapes && located.geocoding.status !== "matched";
  const own = hasPoint ? (!columns.isWeighed || standsAlone) && point : standsAlone && pointInRecord(record);
  return own ? { ...located, geocoding: atOwnPoint(gazetteer, located.geocoding, own) } : located;
}

function readSavedRows(rows: SavedRow[]): Reply {
  return {
    records: rows.map((row) => withoutSessionIds(Array.isArray(row) ? row[0] : row)),
    shapes: rows.map((row) => (Array.isArray(row) ? foundShape(row[1], "own") : undefined)),
    follow: [],
  };
}

function fileOf({ imported }: SourceSettings): ImportedFile {
  return imported as ImportedFile;
}
