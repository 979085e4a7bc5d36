import { startRequests } from "../../../crawl/paging.ts";
import type { Kind, ReplyReader } from "../kind.ts";
import { compileExtraction, type Extraction } from "./extractor.ts";
import { locateListing } from "./locate.ts";
import { merge } from "./read-detail.ts";
import { readSitePage } from "./read-page.ts";

/** A site, read by a wrapper or an ontology. */
export const SITE: Kind<Extraction> = {
  isHandedIn: false,
  hasOwnFields: false,
  firstRequests: (settings) => startRequests(settings),
  open(settings, stored, locale): ReplyReader {
    const site = { settings, extraction: compileExtraction(stored, locale) };
    return {
      fields: site.extraction.fields,
      read: (request, fetched, known, lookups) =>
        readSitePage({ ...site, ...known, locale }, request, fetched, lookups),
      complete: (geocode, listed, more, points) => merge({ ...site, geocode }, listed, more, points),
      locate: (geocode, record, points) => locateListing({ ...site, geocode }, record, points),
    };
  },
  remarks: () => [],
};
