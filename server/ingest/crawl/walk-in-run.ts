import { LRUCache } from "lru-cache";
import type { CookieJar } from "tough-cookie";
import { withoutCredentials } from "../../crawl/credentials.ts";
import { pageFrom } from "../../crawl/fetch-one.ts";
import { type Session, startSession, stepFrom, walkTo } from "../../crawl/forms/walk.ts";
import type { HttpRequest } from "../../crawl/http-client.ts";
import { redirectedRequest } from "../../crawl/redirects.ts";
import { checkAllowed } from "../../crawl/robots.ts";
import { MEGABYTE } from "../../lib/files.ts";
import { FetchError } from "../../model/source/fetch-error.ts";
import type { FetchedPage, PageRequest } from "../../model/source/page-request.ts";
import type { Run } from "../../model/source/run.ts";
import type { Walk } from "../../model/source/search-form.ts";
import type { Sql } from "../../store/db/database.ts";
import { inPool, READING_A_PAGE } from "../threads.ts";
import { delayOf, type HostTurn, TurnOver } from "./host-turn.ts";

const SESSION_BYTES = 4096;
// Sites forget a visitor after about 20 minutes, and some then answer with a search that nobody made.
const MAX_IDLE_MS = 15 * 60_000;

/** Like a run's cookies, these are stored nowhere. A process that lacks one walks its list again from the start. */
const sessions = new LRUCache<string, Session>({
  maxSize: 256 * MEGABYTE,
  sizeCalculation: ({ next }) => SESSION_BYTES + (next?.body?.length ?? 0),
  ttl: 2 * 3_600_000,
  ttlAutopurge: true,
});

export const stepInPool = inPool(import.meta.url, step, READING_A_PAGE);

/** Gets a page that lies behind a form. Every request on the way obeys robots.txt and waits out the delay. */
export async function walkInRun(turn: HostTurn, run: Run, request: PageRequest, walk: Walk): Promise<FetchedPage> {
  const key = `${run.id} ${run.startedAt.getTime()} ${request.list}`;
  const kept = sessions.get(key);
  const isUsable = kept && kept.ordinal <= (request.ordinal ?? 1);
  const session = isUsable ? kept : startSession(walk, run.settings);
  // Whatever goes wrong may be the session's fault, so the next try begins a new one.
  sessions.delete(key);
  const { form, next, body } = run.settings;
  try {
    const fetched = await walkTo(request, session, {
      fetch: (first, cookies) => fetchInTurn(turn, run, first, cookies),
      step: (page, ordinal) =>
        stepInPool(turn.context.db, page, ordinal, walk, { form: form && { ...form, each: undefined }, next, body }),
    });
    sessions.set(key, session, { ttl: Math.ceil(MAX_IDLE_MS + turn.waitMs) });
    return fetched;
  } catch (error) {
    if (error instanceof TurnOver) sessions.set(key, session);
    const isUnnamed = error instanceof FetchError && !error.message.includes(request.url);
    throw isUnnamed
      ? new FetchError(`${error.message} This was on the way to ${request.url}.`, error.circumstances)
      : error;
  }
}

async function fetchInTurn(turn: HostTurn, run: Run, first: HttpRequest, cookies: CookieJar): Promise<FetchedPage> {
  for (let [request, hops] = [first, 0]; ; hops++) {
    const url = withoutCredentials(request.url, run.settings);
    const { origin } = new URL(url);
    // A turn may end between two pages, but not between a form and the answer that it is redirected to.
    const robots = await (hops ? turn.robots(run, origin) : turn.robotsOfPage(run, origin));
    checkAllowed(robots, url);
    const reply = await turn.send(run, { ...request, url, cookies }, delayOf(run, robots));
    // A record's own page may want a session that has searched.
    for (const line of reply.headers.getSetCookie())
      await turn.cookiesOf(run).setCookie(line, url, { ignoreError: true });
    const next = redirectedRequest({ ...request, url }, reply, hops);
    if (!next) return pageFrom(reply, url);
    request = next;
  }
}

function step(_: Sql, ...given: Parameters<typeof stepFrom>): HttpRequest | undefined {
  return stepFrom(...given);
}
