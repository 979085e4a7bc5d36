import { DocumentPage } from "../../../document/document-page.ts";
import { markScanned } from "../../../document/mark-scanned.ts";
import type { SourceSettings } from "../../../model/source/source.ts";
import { compileOntology, type OntologyBundle } from "../../../ontology/library.ts";
import type { Page } from "../../../page/page.ts";
import { applyWithRemarks } from "../../../wrapper/apply.ts";
import { fieldsOf, type Wrapper } from "../../../wrapper/wrapper.ts";
import type { Extracted, Extractor } from "./extracted.ts";
import { ontologyExtractor, withTextRead } from "./ontology-extractor.ts";

/** How one kind of page is read, as the database keeps it: by a wrapper, an ontology, or both. */
export interface ExtractorSpec {
  wrapper?: Wrapper;
  ontology?: OntologyBundle;
  /** With both: the wrapper's fields that the ontology reads. */
  text?: string[];
  /** With an ontology alone: a page that scores less is skipped. */
  minSuitability?: number;
}

/** How a source's list pages are read, and the detail pages that its field `link` leads to. */
export type Extraction = ExtractorSpec & { detail?: ExtractorSpec & { link: string } };

export interface CompiledExtraction {
  list: Extractor;
  detail?: Extractor & { link: string };
  /** Those of a whole record, in order. */
  fields: string[];
  searched: string[];
}

/** A site's settings, with its extraction ready for use. */
export interface Site {
  settings: SourceSettings;
  extraction: CompiledExtraction;
}

/** `locale` says how the text that an ontology reads writes dates, numbers and addresses. */
export function compileExtraction(extraction: Extraction, locale?: string): CompiledExtraction {
  const list = compileExtractor(extraction, locale);
  const detail = extraction.detail && { ...compileExtractor(extraction.detail, locale), link: extraction.detail.link };
  const fields = [...new Set([...list.fields, ...(detail?.fields ?? [])])];
  return { list, detail, fields, searched: [...(list.searched ?? []), ...(detail?.searched ?? [])] };
}

export function compileExtractor(spec: ExtractorSpec, locale?: string): Extractor {
  const extractor = plainExtractor(spec, locale);
  function extract(page: Page): Extracted {
    const { records, note, rejected } = extractor.extract(page);
    if (!(page instanceof DocumentPage)) return { records, note, rejected };
    const notes = [...page.remarks, note ?? []].flat();
    return {
      records: records.map((record) => markScanned(page, record)),
      note: notes.join(" ") || undefined,
      rejected,
    };
  }
  return { ...extractor, extract };
}

function plainExtractor(spec: ExtractorSpec, locale?: string): Extractor {
  const { wrapper, text = [], minSuitability } = spec;
  const ontology = spec.ontology && compileOntology(spec.ontology, { locale });
  if (!wrapper && ontology) return ontologyExtractor(ontology, minSuitability);
  if (!wrapper) throw new Error("An extractor needs a wrapper or an ontology.");
  const byWrapper: Extractor = {
    fields: fieldsOf(wrapper),
    reads: wrapper.documents ? "documents" : "pages",
    extract: (page) => {
      const { records, remarks } = applyWithRemarks(wrapper, page);
      return { records, note: remarks.join(" ") || undefined };
    },
  };
  return ontology ? withTextRead(byWrapper, text, ontology) : byWrapper;
}
