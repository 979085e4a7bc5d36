import { isDeadEnd } from "../../crawl/check-reply.ts";
import { meansNoSuchPage } from "../../crawl/completeness/judge-list.ts";
import { messageOf, UnavailableError } from "../../model/errors.ts";
import { FetchError } from "../../model/source/fetch-error.ts";
import type { PageRequest } from "../../model/source/page-request.ts";
import { textMasker } from "../../model/source/secrets.ts";
import type { Sql } from "../../store/db/database.ts";
import {
  completePage,
  failPage,
  failPending,
  nextPending,
  type PendingPage,
  pageAfter,
  redirectPage,
  retryPage,
} from "../../store/runs/frontier.ts";
import { clearRefusals, countRefusal, markServed } from "../../store/runs/hosts.ts";
import { getRun, listRuns } from "../../store/runs/runs.ts";
import type { Context } from "../context.ts";
import { doDetailsMention, orEarlierCopy } from "./earlier-details.ts";
import { type HostTurn, LONGEST_WAIT_IN_TURN_MS, MAX_WAIT_MS, TurnOver } from "./host-turn.ts";
import { type Obtained, obtainPage } from "./obtain-page.ts";
import { type Reading, readFetched, readNothing } from "./read-fetched.ts";
import { type Crawl, openReader } from "./reader.ts";

type Redirect = Extract<Obtained, { redirect: unknown }>;

/** A turn ends after about this long, so that other hosts get theirs. */
const TURN_MS = 10_000;
const RETRY_WAITS_MS = [1000, 2000, 4000];
const MAX_REFUSALS_IN_A_ROW = 20;
const MAX_REST_MS = 24 * 3_600_000;

/** Works through a host's queue for one turn. Each page is geocoded and stored while the next is fetched and read. */
export async function workHost(turn: HostTurn, sourceId?: number): Promise<void> {
  const { db } = turn.context;
  const endsAt = performance.now() + TURN_MS;
  const crawls = new Map<number, Crawl>();
  let storing: Promise<void> | undefined;

  /** Gives the page that comes next, if that is known before this one is stored. */
  async function workPage(page: PendingPage): Promise<PendingPage | undefined> {
    const crawl = crawls.get(page.runId) ?? (await openCrawl(turn.context, page.runId));
    crawls.set(page.runId, crawl);
    const reading = await visit(turn, crawl, page).finally(() => storing);
    if ("redirect" in reading) return void (await redirectPage(db, page, reading.redirect));
    const next = await pageAfter(db, crawl.run, page, reading.follow, sourceId);
    storing = store(db, crawl, page, reading).catch((error) => onTrouble(page, error));
    storing.catch(() => {});
    // A detail page may be read from this one's saved copy, or judged by it.
    const restsOnThis = next?.fetchKey === page.fetchKey || crawl.reader.detailsMention === undefined;
    if (next?.request.parent && restsOnThis) await storing;
    return next;
  }

  async function onTrouble(page: PendingPage, error: unknown): Promise<undefined> {
    // Neither a shutdown nor a lost database is the page's fault: it stays in the queue.
    if (turn.signal.aborted || error instanceof TurnOver) return;
    if (error instanceof UnavailableError) throw error;
    await setBack(turn, page, error, crawls.get(page.runId));
  }

  try {
    for (let next: PendingPage | undefined; !turn.signal.aborted && performance.now() < endsAt; ) {
      if (!next) await storing;
      const page: PendingPage | undefined = next ?? (await nextPending(db, turn.host, sourceId));
      if (!page || page.hostWaitMs > LONGEST_WAIT_IN_TURN_MS) return;
      turn.expectWait(page.hostWaitMs);
      if (page.runId !== page.hostLastRunId) await markServed(db, turn.host, page.runId);
      next = await workPage(page).catch((error) => onTrouble(page, error));
    }
  } finally {
    await storing;
  }
}

async function openCrawl(context: Context, runId: number): Promise<Crawl> {
  const run = await getRun(context.db, runId);
  const [lastGood] = await listRuns(context.db, run.sourceId, 1, ["published"]);
  return { run, reader: await openReader(context, run), lastGoodRunId: lastGood?.id ?? null };
}

async function visit(turn: HostTurn, crawl: Crawl, page: PendingPage): Promise<Reading | Redirect> {
  const { db } = turn.context;
  const { orElse } = page.request;
  const obtained = await obtainPage(turn, crawl, page).catch((error) =>
    orElse && isDeadEnd(error) ? undefined : Promise.reject(error),
  );
  if (!obtained) {
    const follow = orElse ? [orElse] : [];
    return { follow, finish: async () => ({ follow }) };
  }
  if ("redirect" in obtained) return obtained;
  if (page.hostRefusals) await clearRefusals(db, turn.host);
  if (page.request.parent) crawl.reader.detailsMention ??= await doDetailsMention(db, crawl);
  return "fetched" in obtained
    ? readFetched(db, crawl.reader, page.request, obtained.fetched)
    : readNothing(db, crawl.reader, page.request, obtained.unreadable);
}

async function store(sql: Sql, crawl: Crawl, page: PendingPage, reading: Reading): Promise<void> {
  const read = await reading.finish();
  const result = read.isForeign ? await orEarlierCopy(sql, crawl, page, read) : read;
  const mask = textMasker(crawl.reader.secrets);
  const { saved, note } = result;
  const masked = { ...result, saved: saved && { ...saved, url: mask(saved.url) }, note: note && mask(note) };
  await completePage(sql, crawl.run, page, masked);
}

/** Decides what a page's trouble means: another try, the end of a list, a failed page, or leaving the host. */
async function setBack(turn: HostTurn, page: PendingPage, error: unknown, crawl: Crawl | undefined): Promise<void> {
  const { db } = turn.context;
  const mask = textMasker(crawl?.reader.secrets ?? []);
  if (!(error instanceof FetchError))
    return failPage(db, page, mask(`${page.url} could not be read: ${messageOf(error)}`));
  const message = mask(error.message);
  const { status, passing, blocked, retryAfterMs, wholeHost } = error.circumstances;
  const concernsHost = wholeHost || status === 429 || retryAfterMs !== undefined;
  const backOffMs = passing ? RETRY_WAITS_MS[page.attempts] : undefined;
  if (concernsHost) await turn.rest(Math.min(Math.max(retryAfterMs ?? 0, backOffMs ?? 0), MAX_REST_MS));
  if (backOffMs && (retryAfterMs ?? 0) <= MAX_WAIT_MS)
    return retryPage(db, page, concernsHost ? 0 : backOffMs, message);

  const shutOut = blocked && (await countRefusal(db, turn.host)) >= MAX_REFUSALS_IN_A_ROW;
  if (concernsHost || shutOut) return failPending(db, page.runId, message, turn.host);
  if (!crawl || !mayBeTheEnd(page.request, status)) return failPage(db, page, message);
  const evidence = { rows: [], refusal: { status, message } };
  await completePage(db, crawl.run, page, { follow: [], evidence });
}

/** Whether it was is judged with the rest of its list. */
function mayBeTheEnd(
  { list, ordinal = 1, foundBy, guessed, isProbe }: PageRequest,
  status: number | undefined,
): boolean {
  const isOurIdea = isProbe || (foundBy === "address" && guessed);
  return Boolean(list && ordinal > 1 && (isOurIdea || meansNoSuchPage(status)));
}
