import { meansNoSuchPage } from "../../crawl/completeness/judge-list.ts";
import { messageOf, UnavailableError } from "../../model/errors.ts";
import { FetchError } from "../../model/source/fetch-error.ts";
import type { PageRequest } from "../../model/source/page-request.ts";
import { textMasker } from "../../model/source/secrets.ts";
import { completePages, failPage, failPending, type PendingPage, retryPage } from "../../store/runs/frontier.ts";
import { countRefusal } from "../../store/runs/hosts.ts";
import { type HostTurn, MAX_WAIT_MS, TurnOver } from "./host-turn.ts";
import type { Crawl } from "./reader.ts";

const RETRY_WAITS_MS = [1000, 2000, 4000];
const MAX_REFUSALS_IN_A_ROW = 20;
const MAX_REST_MS = 24 * 3_600_000;

/** Decides what a page's trouble means: another try, the end of a list, a failed page, or leaving the host. */
export async function setBack(turn: HostTurn, page: PendingPage, error: unknown, crawl?: Crawl): Promise<void> {
  // Neither a shutdown nor a lost database is the page's fault: it stays in the queue.
  if (turn.signal.aborted || error instanceof TurnOver) return;
  if (error instanceof UnavailableError) throw error;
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
  await completePages(db, crawl.run, [[page, { follow: [], evidence }]]);
}

/** Whether it was is judged with the rest of its list. */
function mayBeTheEnd(
  { list, ordinal = 1, foundBy, guessed, isProbe }: PageRequest,
  status: number | undefined,
): boolean {
  const isOurIdea = isProbe || (foundBy === "address" && guessed);
  return Boolean(list && ordinal > 1 && (isOurIdea || meansNoSuchPage(status)));
}
