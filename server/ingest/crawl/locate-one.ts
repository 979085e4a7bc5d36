import { type Located, locateRecord } from "../../geocode/locate-record.ts";
import type { DataRecord } from "../../model/record.ts";
import type { Geocoding } from "../../model/town/geocoding.ts";
import type { Page } from "../../page/page.ts";
import { locateRow } from "../kinds/imported-pages.ts";
import { locatingPart } from "../kinds/ontology-extractor.ts";
import type { Reader } from "./read-fetched.ts";

const NO_REFERENCE: Geocoding = { status: "unmatched", reason: "no-reference", score: 0, evidence: [] };

/** Where a list and its detail page disagree, the value that does not stand is kept under its field's name and this. */
export const OF_LIST = "_list";
export const OF_DETAIL = "_detail";

/** Geocodes a finished record. Where what its detail page added leaves it with no pin, the list's fields are tried alone. */
export function locateOne(reader: Reader, record: DataRecord, page?: Page): Located {
  const whole = locateWhole(reader, record, page);
  const { status, reason, decision } = whole.geocoding;
  const { list, detail } = reader.extraction;
  if (!detail || status === "matched" || reason === "outside-town" || decision) return whole;
  const listed = locateWhole(
    reader,
    withFields(record, (field) => list.fields.includes(field)),
  );
  return listed.geocoding.status === "matched" ? listed : whole;
}

/** By its source's settings and people's decisions. Its page may give coordinates. */
export function locateWhole(
  { settings, extraction, gazetteer, decisions }: Reader,
  record: DataRecord,
  page?: Page,
): Located {
  if (!gazetteer) return { query: "", geocoding: NO_REFERENCE };
  const isSetAside = (field: string): boolean =>
    !extraction.fields.includes(field) && (field.endsWith(OF_LIST) || field.endsWith(OF_DETAIL));
  const standing = extraction.detail ? withFields(record, (field) => !isSetAside(field)) : record;
  const { part, addressFields = settings.address } = locatingPart(
    standing,
    settings.address ? [] : extraction.searched,
  );
  const { query, geocoding } = settings.imported
    ? locateRow(gazetteer, record, settings.imported.columns, addressFields)
    : locateRecord(gazetteer, part, { addressFields, page });
  return { query, geocoding: decisions?.apply(query, geocoding) ?? geocoding };
}

function withFields(record: DataRecord, keeps: (field: string) => boolean): DataRecord {
  return Object.fromEntries(Object.entries(record).filter(([field]) => keeps(field)));
}
