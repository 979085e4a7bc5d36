import { LRUCache } from "lru-cache";
import { withoutCredentials } from "../../crawl/credentials.ts";
import { pageFrom } from "../../crawl/fetch-one.ts";
import { guardUrl } from "../../crawl/guard.ts";
import { DATA_LIMITS } from "../../crawl/http-client.ts";
import { redirectedRequest } from "../../crawl/redirects.ts";
import { checkAllowed, type Robots } from "../../crawl/robots.ts";
import { mayBeSitemap } from "../../crawl/sitemap.ts";
import { documentFormatOf } from "../../model/file-formats.ts";
import { FetchError } from "../../model/source/fetch-error.ts";
import type { FetchedPage } from "../../model/source/page-request.ts";
import type { Run } from "../../model/source/run.ts";
import { isLabelledHtml } from "../../page/page.ts";
import type { Sql } from "../../store/db/database.ts";
import type { PendingPage } from "../../store/runs/frontier.ts";
import { findUnsaved } from "../../store/runs/list-pages.ts";
import { findFetch, hasValidators, readSavedPage } from "../../store/runs/saved-pages.ts";
import { delayOf, type HostTurn } from "./host-turn.ts";
import type { Crawl } from "./reader.ts";
import { renderInRun } from "./render-in-run.ts";
import { walkInRun } from "./walk-in-run.ts";

export type Obtained = { fetched: FetchedPage } | { redirect: { url: string; body?: string } } | { unreadable: string };

/** It spares the runs of most sites a query for every page. */
const revalidating = new LRUCache<string, boolean>({ max: 1000 });

/** Gets a page from the run's own saved pages or its basis's, and otherwise from the site. */
export async function obtainPage(turn: HostTurn, crawl: Crawl, page: PendingPage): Promise<Obtained> {
  const { run } = crawl;
  if (page.request.savedAs) {
    const bytes = await readSavedPage(turn.context.db, run.sourceId, page.request.savedAs);
    const headers = { contentType: "application/json; charset=utf-8" };
    return { fetched: { url: page.url, bytes, headers, fetchedAt: run.observedAt } };
  }
  // Only a detail page can be wanted twice in a run, by two records that link to it.
  const reusable = [page.request.kind === "detail" ? run.id : null, run.basisRunId];
  const runIds = [...reusable, await runToRevalidate(turn.context.db, crawl)].filter((id) => id !== null);
  const saved = runIds.length ? await findFetch(turn.context.db, run.sourceId, runIds, page.fetchKey) : undefined;
  if (saved && reusable.includes(saved.runId)) return { fetched: saved };
  if (run.trigger === "replay") return repeatOutcome(turn.context.db, run, page);

  const { url, request } = page;
  const robots = await robotsFor(turn, run, url);
  checkAllowed(robots, url);
  if (request.walk) return { fetched: await walkInRun(turn, run, request, request.walk) };
  const earlier = saved?.url === url && request.body === undefined && !request.isRepeated ? saved : undefined;
  const headers = { ...bodyHeaders(request.body, run), ...conditionalHeaders(earlier) };
  const reply = await turn.send(
    run,
    { url, body: request.body, headers, ...(request.step && DATA_LIMITS) },
    delayOf(run, robots),
  );
  if (reply.status === 304 && earlier) return { fetched: { ...earlier, fetchedAt: new Date() } };

  const redirect = redirectedRequest({ url, body: request.body }, reply, page.redirects);
  if (redirect) {
    guardUrl(new URL(redirect.url), turn.context.settings.GEOGLEAN_ALLOW_HOSTS);
    return { redirect: { ...redirect, url: withoutCredentials(redirect.url, run.settings) } };
  }
  const fetched = pageFrom(reply, url);
  return {
    fetched: run.settings.render && isHtml(fetched) ? await renderInRun(turn, crawl, request, fetched) : fetched,
  };
}

function isHtml(fetched: FetchedPage): boolean {
  return isLabelledHtml(fetched.headers.contentType) && !mayBeSitemap(fetched) && !documentFormatOf(fetched.bytes);
}

/** The last good run, if the site may say that a page is as it was then. */
async function runToRevalidate(sql: Sql, { run, lastGoodRunId }: Crawl): Promise<number | null> {
  if (run.basisRunId || !lastGoodRunId) return null;
  const key = `${run.id} ${run.startedAt.getTime()}`;
  const isWorthAsking = revalidating.get(key) ?? (await hasValidators(sql, lastGoodRunId));
  revalidating.set(key, isWorthAsking);
  return isWorthAsking ? lastGoodRunId : null;
}

/** A replay meets what its basis met where that saved no page: a list's end, a document, or a failure. */
async function repeatOutcome(sql: Sql, run: Run, { url, fetchKey }: PendingPage): Promise<Obtained> {
  const met = await findUnsaved(sql, run.basisRunId ?? run.id, fetchKey);
  if (!met) throw new FetchError(`${url} is not among the saved pages. Crawl to get it.`);
  if (met.note && !met.failed) return { unreadable: met.note };
  const { message, status } = met.evidence?.refusal ?? { message: `${url} was not found.`, status: 404 };
  throw met.note ? new FetchError(met.note) : new FetchError(message, { status });
}

/** Without its robots.txt, none of a host's pages may be fetched. */
async function robotsFor(turn: HostTurn, run: Run, url: string): Promise<Robots> {
  try {
    return await turn.robotsOfPage(run, new URL(url).origin);
  } catch (error) {
    throw error instanceof FetchError
      ? new FetchError(error.message, { ...error.circumstances, wholeHost: true })
      : error;
  }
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
