import type { PagePoint } from "../../../geocode/locate/page-points.ts";
import { locateRecord } from "../../../geocode/locate-record.ts";
import type { Located } from "../../../geocode/prose/from-mentions.ts";
import { type DataRecord, textsOf } from "../../../model/record.ts";
import type { Geocode } from "../kind.ts";
import type { Site } from "./extractor.ts";
import { locatingPart } from "./ontology-extractor.ts";

export type Locating = Site & { geocode: Geocode };

/** Where a list and its detail page disagree, the value that does not stand is kept under its field's name and this. */
export const OF_LIST = "_list";
export const OF_DETAIL = "_detail";

/** Geocodes a finished record. Where what its detail page added leaves it with no pin, the list's fields are tried alone. */
export function locateListing(site: Locating, record: DataRecord, points?: PagePoint[]): Located {
  const whole = locateWhole(site, record, points);
  const { status, reason, decision } = whole.geocoding;
  const { list, detail } = site.extraction;
  if (!detail || status === "matched" || reason === "outside-town" || decision) return whole;
  const listed = locateWhole(
    site,
    withFields(record, (field) => list.fields.includes(field)),
  );
  return listed.geocoding.status === "matched" ? listed : whole;
}

/** By its source's settings and people's decisions. Its page may give coordinates. */
export function locateWhole(
  { settings, extraction, geocode }: Locating,
  record: DataRecord,
  points?: PagePoint[],
): Located {
  const isSetAside = (field: string): boolean =>
    !extraction.fields.includes(field) && (field.endsWith(OF_LIST) || field.endsWith(OF_DETAIL));
  const standing = extraction.detail ? withFields(record, (field) => !isSetAside(field)) : record;
  const { part, addressFields = settings.address } = locatingPart(
    standing,
    settings.address ? [] : extraction.searched,
  );
  return geocode((gazetteer) =>
    unlessMisread(
      record,
      locateRecord(gazetteer, part, { addressFields, page: points, blurMetres: settings.blurMetres }),
    ),
  );
}

/** A number that OCR may have misread would put the pin on a neighbour's door, so a person must look at it. */
export function unlessMisread(record: DataRecord, located: Located): Located {
  const { query, geocoding } = located;
  if (record.readFrom !== "scan" || geocoding.status !== "matched" || geocoding.decision) return located;
  const rivals = [geocoding.location, ...(geocoding.others ?? [])];
  const numbersIn = (text: string): string[] => text.match(/\d+/g)?.map((digits) => digits.replace(/^0+/, "")) ?? [];
  const pinnedBy = new Set(rivals.flatMap(({ address, parcel = "" }) => numbersIn(`${address} ${parcel}`)));
  const misread = textsOf(record.doubtful).find((word) =>
    numbersIn(word).some((number) => pinnedBy.has(number) && numbersIn(query).includes(number)),
  );
  if (!misread) return located;
  const { score, unit } = geocoding;
  const evidence = [...geocoding.evidence, { note: `"${misread}" is hard to read in the scan`, penalty: 0 }];
  return { query, geocoding: { status: "ambiguous", reason: "doubtful-scan", rivals, score, evidence, unit } };
}

function withFields(record: DataRecord, keeps: (field: string) => boolean): DataRecord {
  return Object.fromEntries(Object.entries(record).filter(([field]) => keeps(field)));
}
