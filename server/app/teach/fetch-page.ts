import { withCredentials, withoutCredentials } from "../../crawl/credentials.ts";
import { pageFrom } from "../../crawl/fetch-one.ts";
import { startSession, type WalkSettings, walkTo } from "../../crawl/forms/walk.ts";
import { HttpClient, type HttpRequest } from "../../crawl/http-client.ts";
import { mayBeSitemap, readSitemap } from "../../crawl/sitemap.ts";
import { Visit } from "../../crawl/visit.ts";
import type { Context } from "../../ingest/context.ts";
import { stepInPool } from "../../ingest/crawl/walk-in-run.ts";
import { inPool, READING_A_PAGE } from "../../ingest/threads.ts";
import { UsageError } from "../../model/errors.ts";
import { documentFormatOf } from "../../model/file-formats.ts";
import type { DataRecord } from "../../model/record.ts";
import { FetchError } from "../../model/source/fetch-error.ts";
import type { FetchedPage, PageRequest } from "../../model/source/page-request.ts";
import type { SourceSettings } from "../../model/source/source.ts";
import { isLabelledHtml, Page } from "../../page/page.ts";
import type { Sql } from "../../store/db/database.ts";

/** One press of "load more" shows what the added records look like. A crawl goes on to the end. */
const RENDER_STEPS = 1;

export interface Fetching {
  render?: boolean;
  /** The source that is being taught again, whose credentials the site may need. */
  source?: SourceSettings;
  /** The control that gives more of a rendered list, where it is not the source's. */
  loadMore?: string;
  /** How many batches to add to the first. */
  steps?: number;
  /** For a page behind a form, where the form and the way on are not the source's. */
  walking?: WalkSettings;
}

const firstListed = inPool(import.meta.url, firstInSitemap, READING_A_PAGE);
const linesShown = inPool(import.meta.url, linesOf, READING_A_PAGE);

/** Fetches a page as a crawl would: behind the guard and robots.txt. For a sitemap, it gives the first page listed. */
export async function fetchPage(
  { db, settings }: Context,
  request: HttpRequest | PageRequest,
  how: Fetching,
): Promise<FetchedPage> {
  const { render, source } = how;
  const client = new HttpClient(settings);
  const visit = new Visit({
    send: (hop) => client.send(source ? withCredentials(hop, source, settings.secrets) : hop),
  });
  const get = async (wanted: HttpRequest): Promise<FetchedPage> => {
    const { url, reply } = await visit.get(wanted);
    return pageFrom(reply, source ? withoutCredentials(url, source) : url);
  };
  try {
    const walking = how.walking ?? source;
    if ("kind" in request && request.walk && walking) {
      const { walk } = request;
      return await walkTo(request, startSession(walk, walking), {
        fetch: get,
        step: (page, ordinal) => stepInPool(db, page, ordinal, walk, walking),
      });
    }
    const own = "headers" in request ? request.headers : undefined;
    const type = request.body?.startsWith("{") ? "application/json" : "application/x-www-form-urlencoded";
    const headers = request.body === undefined ? own : { "content-type": type, ...own };
    const first = await get({ url: request.url, body: request.body, headers });
    const entry = mayBeSitemap(first) ? await firstListed(db, first, source?.match) : undefined;
    const fetched = entry ? await get({ url: entry.url }) : first;
    if (!render || !isLabelledHtml(fetched.headers.contentType) || documentFormatOf(fetched.bytes)) return fetched;
    const { renderPage } = await import("../../crawl/render/render-page.ts");
    return await renderPage(fetched, {
      chromium: settings.GEOGLEAN_CHROMIUM,
      userAgent: client.userAgent,
      loadMore: how.loadMore ?? source?.loadMore,
      maxSteps: how.steps ?? RENDER_STEPS,
      cookies: visit.cookies,
      isUntaught: true,
      read: (url, markup) => linesShown(db, url, markup),
      send: async (wanted) => (await visit.get(wanted)).reply,
    });
  } catch (error) {
    // Here a page that cannot be had is for the person who named it to put right.
    throw error instanceof FetchError ? new UsageError(error.message) : error;
  } finally {
    await client.close();
  }
}

function linesOf(_: Sql, url: string, markup: string): DataRecord[] {
  return new Page(url, markup).visible.text.split("\n").map((line) => ({ line }));
}

function firstInSitemap(_: Sql, fetched: FetchedPage, match?: string): PageRequest | undefined {
  return readSitemap(fetched, match)?.[0];
}
