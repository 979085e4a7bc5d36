import { type Located, locateRecord } from "../geocode/locate-record.ts";
import type { Geocoding } from "../model/geocoding.ts";
import type { DataRecord } from "../model/record.ts";
import type { Page } from "../page/page.ts";
import { locateRow } from "./import/imported-pages.ts";
import { locatingPart } from "./ontology-extractor.ts";
import type { Reader } from "./read-fetched.ts";

const NO_REFERENCE: Geocoding = { status: "unmatched", reason: "no-reference", score: 0, evidence: [] };

/** Geocodes a finished record, by its source's settings and people's decisions. Its page may give coordinates. */
export function locateOne(
  { settings, extraction, gazetteer, decisions }: Reader,
  record: DataRecord,
  page?: Page,
): Located {
  if (!gazetteer) return { query: "", geocoding: NO_REFERENCE };
  const { part, addressFields = settings.address } = locatingPart(record, settings.address ? [] : extraction.searched);
  const { query, geocoding } = settings.imported
    ? locateRow(gazetteer, record, settings.imported.columns, addressFields)
    : locateRecord(gazetteer, part, { addressFields, page });
  return { query, geocoding: decisions?.apply(query, geocoding) ?? geocoding };
}
