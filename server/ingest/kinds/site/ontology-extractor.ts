import { type DataRecord, textsOf } from "../../../model/record.ts";
import { MIN_SUITABILITY, type Ontology, type OntologyExtraction } from "../../../ontology/library.ts";
import { Page } from "../../../page/page.ts";
import { typeValue } from "../../../values/type-value.ts";
import type { Extracted, Extractor } from "./extracted.ts";

const LOCATED_AT = "locatedAt";

/** Reads whole pages, and skips those that are about something else. */
export function ontologyExtractor(ontology: Ontology, minSuitability = MIN_SUITABILITY): Extractor {
  function extract(page: Page): Extracted {
    if (page.kind === "json")
      return { records: [], note: `${page.url} was skipped: it is JSON, which needs a wrapper.` };
    const { records, rejected, suitability } = extractForLayer(ontology, page);
    if (suitability >= minSuitability) return { records, rejected: rejected.map(({ reason }) => reason) };
    const scores = `it scores ${suitability}, and minSuitability is ${minSuitability}`;
    return { records: [], note: `${page.url} was skipped, because it does not read like ${ontology.name}: ${scores}.` };
  }
  return { fields: fieldsOf(ontology), searched: searchedBy(ontology, []), reads: "both", extract };
}

/** Hands some of each record's fields to an ontology. The record stands even if the ontology finds nothing in them. */
export function withTextRead(byWrapper: Extractor, textFields: string[], ontology: Ontology): Extractor {
  function read(record: DataRecord, url: string): DataRecord {
    const text = textFields.flatMap((field) => textsOf(record[field])).join("\n");
    const [found = {}] = extractForLayer(ontology, new Page(url, text, "text")).records;
    const { typed, ...written } = found;
    // A value in a field of its own is surer than one picked out of prose.
    const overruled = Object.keys(record);
    const hasOwnAddress = ontology.locatingFields.some((field) => overruled.includes(field));
    const added = without(written, hasOwnAddress ? [...overruled, LOCATED_AT] : overruled);
    return { ...record, ...added, ...(typed && { typed: without(typed as DataRecord, overruled) }) };
  }
  return {
    reads: byWrapper.reads,
    fields: [...new Set([...byWrapper.fields, ...fieldsOf(ontology)])],
    searched: searchedBy(ontology, textFields).filter(
      (field) => textFields.includes(field) || !byWrapper.fields.includes(field),
    ),
    extract(page): ReturnType<Extractor["extract"]> {
      const extracted = byWrapper.extract(page);
      return { ...extracted, records: extracted.records.map((record) => read(record, page.url)) };
    },
  };
}

/**
 * What to geocode where the source names no address: the one that the ontology chose. Failing that, it is looked for
 * in the fields that no ontology has searched, so that a notice with no subject is not pinned on its meeting room.
 */
export function locatingPart(record: DataRecord, searched: string[]): { part: DataRecord; addressFields?: string[] } {
  if (!searched.length) return { part: record };
  const part = without(record, searched);
  const locatedAt = record[LOCATED_AT];
  return locatedAt ? { part: { ...part, locatedAt }, addressFields: [LOCATED_AT] } : { part };
}

/** Under `typed`, a layer keeps a plain text for each sole number or date that it could not read as it stands. */
function extractForLayer(ontology: Ontology, page: Page): OntologyExtraction {
  const extraction = ontology.extract(page, { typed: true });
  const records = extraction.records.map((record) => {
    const plainer = Object.entries(record.typed ?? {}).flatMap(([field, value]) => {
      const [[written = "", ...others], [meaning = ""]] = [textsOf(record[field]), textsOf(value)];
      const text = others.length ? undefined : plainText(written, meaning, ontology.locale);
      return text === undefined || text === record[field] ? [] : [[field, text]];
    });
    return { ...without(record, ["typed"]), ...(plainer.length && { typed: Object.fromEntries(plainer) }) };
  });
  return { ...extraction, records };
}

function plainText(written: string, meaning: string, locale: string): string | undefined {
  const isNumber = /^-?\d+(\.\d+)?$/.test(meaning);
  if (!isNumber && !/^\d{4}-\d\d-\d\d$/.test(meaning)) return undefined;
  if (String(typeValue(written, locale)?.value) === meaning) return written;
  return isNumber ? Number(meaning).toLocaleString(locale, { numberingSystem: "latn" }) : meaning;
}

function fieldsOf({ fields, locatingFields }: Ontology): string[] {
  return locatingFields.length ? [...fields, LOCATED_AT] : fields;
}

function searchedBy({ fields, locatingFields }: Ontology, textFields: string[]): string[] {
  return locatingFields.length ? [...textFields, ...fields, "typed", "inferred"] : [];
}

function without(record: DataRecord, fields: string[]): DataRecord {
  return Object.fromEntries(Object.entries(record).filter(([field]) => !fields.includes(field)));
}
