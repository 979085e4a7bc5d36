import type { Page } from "../page/page.ts";
import { readRecords } from "./boundaries/split.ts";
import { builtInOntologies, type OntologyBundle, readOntologyBundle } from "./bundle.ts";
import { compileBundle } from "./compile/compile.ts";
import { extractionOf, type OntologyExtraction, type OntologyExtractionOptions } from "./extract.ts";
import { type HighlightedRecord, highlightRecords } from "./highlight.ts";
import { flatMembers } from "./ontology.ts";

export { builtInOntologies, type OntologyBundle, readOntologyBundle } from "./bundle.ts";
export type { OntologyExtraction } from "./extract.ts";
export type { HighlightedRecord } from "./highlight.ts";
export { MIN_SUITABILITY } from "./suitability.ts";

export interface Ontology {
  name: string;
  locale: string;
  /** The keys that a record may have, apart from `inferred`, `typed` and `locatedAt`. */
  fields: string[];
  /** The keys of the addresses that may locate a record, best first. */
  locatingFields: string[];
  /** A page's records. Plain text is one record, and JSON has none. */
  extract(page: Page, options?: OntologyExtractionOptions): OntologyExtraction;
  /** The same records, each with the offsets of its values in `page.visible.text`. */
  highlight(page: Page): HighlightedRecord[];
}

export interface OntologyFit extends OntologyExtraction {
  name: string;
}

/** `locale` (BCP 47, by default en-US) says how the text writes dates, numbers, phones and addresses. */
export function compileOntology(bundle: OntologyBundle, options: { locale?: string } = {}): Ontology {
  const ontology = compileBundle(bundle, options.locale);
  return {
    name: ontology.name,
    locale: ontology.locale,
    fields: flatMembers(ontology.record).map(({ key }) => key),
    locatingFields: ontology.locators.map(({ key }) => key),
    extract: (page, extraction = {}) => extractionOf(ontology, readRecords(ontology, page), extraction),
    highlight: (page) => highlightRecords(ontology, readRecords(ontology, page), page.visible.text),
  };
}

/** How well each built-in ontology suits a page, and what it finds there, best first. `own` are ranked with them. */
export function rankOntologies(page: Page, options: { locale?: string; own?: OntologyBundle[] } = {}): OntologyFit[] {
  return [...(options.own ?? []), ...builtInOntologies().map(readOntologyBundle)]
    .map((bundle) => compileOntology(bundle, options))
    .map((ontology) => ({ name: ontology.name, ...ontology.extract(page) }))
    .sort((a, b) => b.suitability - a.suitability);
}
