import { checkReply } from "../../crawl/check-reply.ts";
import { guardUrl } from "../../crawl/guard.ts";
import type { HttpReply, HttpRequest } from "../../crawl/http-client.ts";
import { redirectedRequest } from "../../crawl/redirects.ts";
import { checkAllowed } from "../../crawl/robots.ts";
import type { DataRecord } from "../../model/record.ts";
import type { FetchedPage, PageRequest } from "../../model/source/page-request.ts";
import type { Run } from "../../model/source/run.ts";
import { Page } from "../../page/page.ts";
import type { Sql } from "../../store/db/database.ts";
import { getRun } from "../../store/runs/runs.ts";
import { readExtraction } from "../../store/sources/sources.ts";
import { compileExtractor, type Extraction } from "../kinds/site/extractor.ts";
import { inPool, READING_A_PAGE } from "../threads.ts";
import { delayOf, type HostTurn } from "./host-turn.ts";
import type { Crawl, Reader } from "./reader.ts";

// Another process may cancel the run.
const WATCH_MS = 500;

const recordsShown = inPool(import.meta.url, extractShown, READING_A_PAGE);

/** Renders one of a run's pages, until it is whole, the run is cancelled or the worker stops. */
export async function renderInRun(
  turn: HostTurn,
  { run, reader }: Crawl,
  request: PageRequest,
  fetched: FetchedPage,
): Promise<FetchedPage> {
  const { renderPage } = await import("../../crawl/render/render-page.ts");
  const { db, settings } = turn.context;
  const ending = new AbortController();
  const stop = (): void => ending.abort();
  const watch = setInterval(
    () =>
      getRun(db, run.id).then(
        ({ status }) => status === "crawling" || stop(),
        () => {},
      ),
    WATCH_MS,
  );
  turn.signal.addEventListener("abort", stop);
  try {
    turn.signal.throwIfAborted();
    return await renderPage(fetched, {
      chromium: settings.GEOGLEAN_CHROMIUM,
      userAgent: turn.client.userAgent,
      loadMore: run.settings.loadMore,
      maxSteps: run.settings.maxPages,
      isList: request.kind === "list",
      read: (url, markup) => recordsShown(db, reader, Boolean(request.parent), url, markup),
      volatile: reader.rule.volatile,
      cookies: turn.cookiesOf(run),
      signal: ending.signal,
      send: (wanted, isData) => sendForPage(turn, run, wanted, isData, ending.signal),
    });
  } finally {
    stop();
    clearInterval(watch);
    turn.signal.removeEventListener("abort", stop);
  }
}

async function extractShown(
  sql: Sql,
  { extractionId, locale }: Reader,
  isDetail: boolean,
  url: string,
  markup: string,
): Promise<DataRecord[]> {
  const extraction = (await readExtraction(sql, extractionId)) as Extraction;
  return compileExtractor((isDetail && extraction.detail) || extraction, locale).extract(new Page(url, markup)).records;
}

/** One of a rendered page's own requests. Data waits out the delay; scripts and styles only wait their turn. */
async function sendForPage(
  turn: HostTurn,
  run: Run,
  first: HttpRequest,
  isData: boolean,
  signal: AbortSignal,
): Promise<HttpReply> {
  for (let [request, hops] = [first, 0]; ; hops++) {
    const url = new URL(request.url);
    guardUrl(url, turn.context.settings.GEOGLEAN_ALLOW_HOSTS);
    const robots = await turn.robots(run, url.origin);
    checkAllowed(robots, request.url);
    const reply = await turn.send(run, request, isData ? delayOf(run, robots) : 0, signal);
    const next = redirectedRequest(request, reply, hops);
    if (reply.status === 429 || (reply.status >= 500 && reply.headers.has("retry-after")))
      checkReply(reply, request.url);
    if (!next) return reply;
    request = next;
  }
}
