import type { Gazetteer } from "../../geocode/index/gazetteer.ts";
import type { Point } from "../../geocode/index/geometry.ts";
import { atOwnPoint } from "../../geocode/locate/own-point.ts";
import { type Located, locateRecord } from "../../geocode/locate-record.ts";
import { type DataRecord, textsOf } from "../../model/record.ts";
import type { PageRequest } from "../../model/source/page-request.ts";
import type { ImportedColumns, ImportedFile, SourceSettings } from "../../model/source/source.ts";
import type { CompiledExtraction } from "./extractor.ts";

/** What an import has in place of a wrapper: its pages are lists of records already. */
export interface ImportedRows {
  rows: { fields: string[] };
}

export function compileImported({ rows: { fields } }: ImportedRows): CompiledExtraction {
  return { fields, searched: [], list: { fields, extract: (page) => ({ records: JSON.parse(page.source) }) } };
}

export function importedRequests({ file, pages }: ImportedFile): PageRequest[] {
  return pages.map((savedAs) => ({ kind: "list", url: `import:${encodeURIComponent(file)}`, savedAs }));
}

/** Whether a field was made of a file's columns, as a whole address is, and is not one of them. */
export function isAddedColumn({ imported, address }: SourceSettings, field: string): boolean {
  if (imported?.columns.isWeighed && imported.columns.point?.includes(field)) return true;
  return Boolean(imported && address?.includes(field) && !imported.columns.address.includes(field));
}

/** A row is geocoded as a crawled record is, unless the file has a point for it. */
export function locateRow(
  gazetteer: Gazetteer,
  record: DataRecord,
  columns: ImportedColumns,
  addressFields: string[] = [],
): Located {
  const point = (columns.point ?? []).map((field) => Number(record[field])) as Point;
  const hasPoint = Number.isFinite(point[0] + point[1]);
  const lines = addressFields.map((field) => [field, textsOf(record[field]).map((text) => text.replace(/\n+/g, " "))]);
  // With no address columns, another column's text is no guide to where the row is.
  const locating = addressFields.length ? { ...record, ...Object.fromEntries(lines) } : {};
  const located = locateRecord(gazetteer, locating, {
    addressFields,
    point: hasPoint && columns.isWeighed ? point : undefined,
  });
  return hasPoint && !columns.isWeighed
    ? { ...located, geocoding: atOwnPoint(gazetteer, located.geocoding, point) }
    : located;
}
