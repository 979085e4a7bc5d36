import { checkReply } from "../crawl/check-reply.ts";
import { withoutCredentials } from "../crawl/credentials.ts";
import { FetchError } from "../crawl/fetch-error.ts";
import { pageFrom } from "../crawl/fetch-one.ts";
import { guardUrl } from "../crawl/guard.ts";
import type { HttpReply, HttpRequest } from "../crawl/http-client.ts";
import { redirectedRequest } from "../crawl/redirects.ts";
import { checkAllowed, type Robots } from "../crawl/robots.ts";
import { readSitemap } from "../crawl/sitemap.ts";
import type { FetchedPage } from "../model/page-request.ts";
import type { Run } from "../model/run.ts";
import type { PendingPage } from "../store/frontier.ts";
import { findFetch, readSavedPage } from "../store/saved-pages.ts";
import type { HostTurn } from "./host-turn.ts";

export type Obtained = { fetched: FetchedPage; capped?: boolean } | { redirect: { url: string; body?: string } };

/** Gets a page from the run's own saved pages or its basis's, and otherwise from the site. */
export async function obtainPage(
  turn: HostTurn,
  run: Run,
  page: PendingPage,
  lastGoodRunId: number | null,
): Promise<Obtained> {
  if (page.request.savedAs) {
    const bytes = await readSavedPage(turn.context.db, run.sourceId, page.request.savedAs);
    const headers = { contentType: "application/json; charset=utf-8" };
    return { fetched: { url: page.url, bytes, headers, fetchedAt: run.observedAt } };
  }
  // Only a detail page can be wanted twice in a run, by two records that link to it.
  const reusable = [page.request.kind === "detail" ? run.id : null, run.basisRunId];
  const runIds = [...reusable, run.basisRunId ? null : lastGoodRunId].filter((id) => id !== null);
  const saved = runIds.length ? await findFetch(turn.context.db, run.sourceId, runIds, page.fetchKey) : undefined;
  if (saved && reusable.includes(saved.runId)) return { fetched: saved };
  if (run.trigger === "replay")
    throw new FetchError(`${page.url} is not among the saved pages. Crawl to get it.`, { status: 404 });

  const { url, request } = page;
  const robots = await robotsFor(turn, run, url);
  checkAllowed(robots, url);
  const earlier = saved?.url === url && request.body === undefined ? saved : undefined;
  const headers = { ...bodyHeaders(request.body, run), ...conditionalHeaders(earlier) };
  const reply = await turn.send(run, { url, body: request.body, headers }, delayOf(run, robots));
  if (reply.status === 304 && earlier) return { fetched: { ...earlier, fetchedAt: new Date() } };

  const redirect = redirectedRequest({ url, body: request.body }, reply, page.redirects);
  if (redirect) {
    guardUrl(new URL(redirect.url), turn.context.settings.GEOGLEAN_ALLOW_HOSTS);
    return { redirect: { ...redirect, url: withoutCredentials(redirect.url, run.settings) } };
  }
  const fetched = pageFrom(reply, url);
  const isHtml = /html/i.test(fetched.headers.contentType ?? "html") && !readSitemap(fetched);
  return run.settings.render && isHtml ? render(turn, run, fetched) : { fetched };
}

/** Without its robots.txt, none of a host's pages may be fetched. */
async function robotsFor(turn: HostTurn, run: Run, url: string): Promise<Robots> {
  try {
    return await turn.robots(run, new URL(url).origin);
  } catch (error) {
    throw error instanceof FetchError
      ? new FetchError(error.message, { ...error.circumstances, wholeHost: true })
      : error;
  }
}

function delayOf(run: Run, robots: Robots): number {
  return Math.max(run.settings.delayMs, robots.crawlDelayMs);
}

function bodyHeaders(body: string | undefined, run: Run): Record<string, string> {
  if (body === undefined) return {};
  return {
    "content-type": typeof run.settings.body === "string" ? "application/x-www-form-urlencoded" : "application/json",
  };
}

function conditionalHeaders(earlier: FetchedPage | undefined): Record<string, string> {
  const { etag, lastModified } = earlier?.headers ?? {};
  return { ...(etag && { "if-none-match": etag }), ...(lastModified && { "if-modified-since": lastModified }) };
}

async function render(turn: HostTurn, run: Run, fetched: FetchedPage): Promise<Obtained> {
  const { renderPage } = await import("../crawl/render.ts");
  return renderPage(fetched, {
    chromium: turn.context.settings.GEOGLEAN_CHROMIUM,
    userAgent: turn.client.userAgent,
    loadMore: run.settings.loadMore,
    maxSteps: run.settings.maxPages,
    send: (request, isData) =>
      sendForPage(turn, run, request, isData).catch((error) => {
        // A tracker that is down or refused costs nothing. The site's own data failing would cut the list short.
        const { passing, blocked } =
          error instanceof FetchError ? error.circumstances : { passing: true, blocked: false };
        if (turn.signal.aborted || ((passing || blocked) && new URL(request.url).host === turn.host)) throw error;
        return undefined;
      }),
  });
}

/** One of a rendered page's own requests. Data waits out the delay; scripts and styles only wait their turn. */
async function sendForPage(
  turn: HostTurn,
  run: Run,
  request: HttpRequest,
  isData: boolean,
  hops = 0,
): Promise<HttpReply> {
  const url = new URL(request.url);
  guardUrl(url, turn.context.settings.GEOGLEAN_ALLOW_HOSTS);
  const robots = await turn.robots(run, url.origin);
  checkAllowed(robots, request.url);
  const reply = await turn.send(run, request, isData ? delayOf(run, robots) : 0);
  const next = redirectedRequest(request, reply, hops);
  if (next) return sendForPage(turn, run, next, isData, hops + 1);
  if (reply.status === 429 || reply.status >= 500) checkReply(reply, request.url);
  return reply;
}
