import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { type LinkedDocuments, MAX_LESSON_PAGES, type OpenedPage } from "../../contract/teaching.ts";
import { documentLinksOn, kindsAmong } from "../../crawl/document-links.ts";
import { findNextLink } from "../../crawl/next-link.ts";
import { DocumentPage } from "../../document/document-page.ts";
import { pageOrDocument } from "../../ingest/documents.ts";
import { inPool, READING_A_DOCUMENT } from "../../ingest/threads.ts";
import { digest } from "../../lib/digest.ts";
import { UsageError } from "../../model/errors.ts";
import { documentFormatOf } from "../../model/file-formats.ts";
import type { FetchedPage } from "../../model/source/page-request.ts";
import { textMasker } from "../../model/source/secrets.ts";
import { MAX_PAGE_BYTES, type Page, unreadable } from "../../page/page.ts";
import { selectOn } from "../../page/query.ts";
import { tidy } from "../../page/visible-text.ts";
import type { Sql } from "../../store/db/database.ts";
import { readSetting } from "../../store/db/settings.ts";
import { keepTeachingPage, readTeachingPage } from "../../store/sources/teaching-pages.ts";
import { shownBytes } from "../runs/shown-page.ts";
import { asHtml } from "./as-html.ts";
import { wholeAddresses } from "./whole-addresses.ts";

export interface TaughtPage {
  id: string;
  link: string;
  /** As a crawl reads it. */
  page: Page;
  /** As the person sees it: the same, unless it is JSON or plain text. */
  shown: Page;
}

/** Learning keeps what it works out about a page with the page, so the next example is quicker. */
const parsed = new LRUCache<string, TaughtPage>({
  max: 4 * MAX_LESSON_PAGES,
  maxSize: MAX_PAGE_BYTES + 1,
  sizeCalculation: ({ page }) => page.source.length + 1,
  ttl: 30 * 60_000,
  ttlAutopurge: true,
  updateAgeOnGet: true,
});

/** Keeps a page to teach from. */
export const openPage = inPool(import.meta.url, keep, READING_A_DOCUMENT);

async function keep(sql: Sql, fetched: FetchedPage, link = fetched.url): Promise<OpenedPage> {
  const fault = !documentFormatOf(fetched.bytes) && unreadable(fetched.url, fetched.bytes, fetched.headers.contentType);
  if (fault) throw new UsageError(fault);
  const { url, bytes, headers } = fetched;
  const { contentType = "" } = headers;
  const id = digest(url, link, contentType, createHash("sha256").update(bytes).digest("hex"));
  const { page, shown } = remember(id, link, await pageOrDocument(sql, url, bytes, contentType));
  const { text } = shown.visible;
  await keepTeachingPage(sql, id, { url, link, contentType, bytes });
  return {
    id,
    url,
    link,
    kind: page.kind,
    title: tidy(
      selectOn(page, "title").first().text() ||
        selectOn(page, page instanceof DocumentPage ? "h1, h2" : "h1")
          .first()
          .text(),
    ),
    text,
    addresses: shown === page ? wholeAddresses(page.visible, await readSetting(sql, "town")) : [],
    ...(page instanceof DocumentPage
      ? { document: { sheets: page.sheets.length, isScanned: page.sheets.some(({ scan }) => scan) } }
      : URL.canParse(url) && { next: findNextLink(page, 1), linked: linkedFrom(page) }),
  };
}

function linkedFrom(page: Page): LinkedDocuments[] | undefined {
  const all = documentLinksOn(page);
  if (!all.length) return undefined;
  return [true as const, ...kindsAmong(all)].map((wanted) => {
    const urls = documentLinksOn(page, { documents: wanted }).map(({ url }) => url);
    return { wanted, count: urls.length, urls: urls.slice(0, MAX_LESSON_PAGES) };
  });
}

/** A site may echo the key that a source sent it. Nothing is shown of its page, or learned from it, until that is hidden. */
export async function masked<T extends FetchedPage>(sql: Sql, fetched: T, secrets: string[]): Promise<T> {
  const url = textMasker(secrets)(fetched.url);
  return { ...fetched, url, bytes: await shownBytes(sql, url, fetched.bytes, secrets) };
}

export async function loadPage(sql: Sql, id: string): Promise<TaughtPage> {
  const known = parsed.get(id);
  if (known) return known;
  const { url, link, bytes, contentType } = await readTeachingPage(sql, id);
  return remember(id, link, await pageOrDocument(sql, url, bytes, contentType));
}

export function loadPages(sql: Sql, ids: string[]): Promise<TaughtPage[]> {
  return Promise.all([...new Set(ids)].map((id) => loadPage(sql, id)));
}

function remember(id: string, link: string, page: Page): TaughtPage {
  const taught = parsed.get(id) ?? { id, link, page, shown: asHtml(page) };
  parsed.set(id, taught);
  return taught;
}
