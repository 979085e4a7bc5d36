import { documentLinksOn, namesDocument } from "../../../crawl/document-links.ts";
import { DocumentError } from "../../../document/errors.ts";
import type { DataRecord } from "../../../model/record.ts";
import { FetchError } from "../../../model/source/fetch-error.ts";
import type { FetchedPage, PageRequest } from "../../../model/source/page-request.ts";
import type { SourceSettings } from "../../../model/source/source.ts";
import type { Page } from "../../../page/page.ts";
import { findDates } from "../../../values/dates.ts";
import { DEFAULT_LOCALE } from "../../../values/locale.ts";
import type { Lookups, Reply } from "../kind.ts";
import type { Extractor } from "./extracted.ts";

/** About a letterhead and a title. */
const HEAD_LENGTH = 1000;

/**
 * The documents that a list's page leads to, if it is an index of them and no list itself. Where the source does not
 * say, it is one for a wrapper that was taught on documents, and for an ontology that finds no address on it.
 */
export function indexOn(
  page: Page,
  settings: Pick<SourceSettings, "documents" | "match">,
  extractor: Extractor,
): string[] | undefined {
  const { documents } = settings;
  const isWebPage = page.kind === "html" && !page.isDocument;
  if (documents === false || extractor.reads === "pages" || !isWebPage) return undefined;
  const urls = documentLinksOn(page, settings).map(({ url }) => url);
  if (documents || extractor.reads === "documents") return urls;
  const isLocated = (record: DataRecord): boolean => !extractor.searched?.length || "locatedAt" in record;
  return urls.length && !extractor.extract(page).records.some(isLocated) ? urls : undefined;
}

/** The document as a page, or else the reply that says why it cannot be one. A list's or an index's own fails. */
export async function openDocument(
  request: PageRequest,
  fetched: FetchedPage,
  extractor: Extractor | undefined,
  lookups: Lookups,
): Promise<Page | Reply> {
  const refuse = (note: string): Reply => {
    if (request.kind === "list" || request.isDocument) throw new FetchError(note);
    return { records: request.parent ? [request.parent] : [], follow: [], note, isUnreadable: true };
  };
  if (extractor?.reads === "pages" || !extractor)
    return refuse(`${fetched.url} is a document, and this source was taught on web pages.`);
  try {
    return await lookups.pageOf(fetched);
  } catch (error) {
    if (!(error instanceof DocumentError)) throw error;
    if (request.kind === "entry") throw new FetchError(error.message);
    // A listing keeps the details that an earlier copy gave it.
    return { ...refuse(error.message), isForeign: true };
  }
}

/** Where a link to a document has led to a web page, which a site often gives for a file that it has lost. */
export function notADocument({ url }: PageRequest, extractor: Extractor): Reply | undefined {
  const note = `${url} gives a web page, not a document.`;
  if (namesDocument(url)) throw new FetchError(note);
  return extractor.reads === "documents" ? { records: [], follow: [], note } : undefined;
}

/** As 2025-01-31, or "". */
export function dateAtHead(page: Page, locale = DEFAULT_LOCALE): string {
  const dates = findDates(page.visible.text.slice(0, HEAD_LENGTH), locale);
  return dates.map(({ typed }) => String(typed?.value)).find((value) => /^\d{4}-\d\d-\d\d$/.test(value)) ?? "";
}
