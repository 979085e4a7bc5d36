import { isDeadEnd } from "../../crawl/check-reply.ts";
import { duePages, type PendingPage, redirectPage } from "../../store/runs/frontier.ts";
import { clearRefusals, markServed } from "../../store/runs/hosts.ts";
import { doDetailsMention } from "./earlier-details.ts";
import { type HostTurn, LONGEST_WAIT_IN_TURN_MS } from "./host-turn.ts";
import { type Obtained, obtainPage } from "./obtain-page.ts";
import { PageWriter } from "./page-writer.ts";
import { MAX_PAGES_AHEAD, PagesAhead } from "./pages-ahead.ts";
import { type Reading, readFetched, readNothing } from "./read-fetched.ts";
import { type Crawl, openCrawl } from "./reader.ts";
import { setBack } from "./set-back.ts";

type Redirect = Extract<Obtained, { redirect: unknown }>;

/** A turn ends after about this long, so that other hosts get theirs. */
const TURN_MS = 10_000;

/** Works through a host's queue for one turn. */
export async function workHost(turn: HostTurn, sourceId?: number): Promise<void> {
  const { db } = turn.context;
  const endsAt = performance.now() + TURN_MS;
  const hasTime = (): boolean => !turn.signal.aborted && performance.now() < endsAt;
  const opened = new Map<number, [Crawl, PagesAhead]>();

  async function open(runId: number): Promise<[Crawl, PagesAhead]> {
    const crawl = await openCrawl(turn.context, runId);
    return [crawl, new PagesAhead(db, crawl.run)];
  }

  /** Goes from page to page while those behind are stored. With a delay, each is stored before the next is asked for. */
  async function workAhead(crawl: Crawl, ahead: PagesAhead, writer: PageWriter): Promise<void> {
    for (let page = ahead.take(); page; page = hasTime() && !writer.hasNews ? ahead.take() : undefined) {
      // A detail page may be read from another's saved copy, or judged by it.
      const restsOnOthers = page.request.parent && (writer.holds(page) || crawl.reader.detailsMention === undefined);
      if (restsOnOthers) await writer.flush();
      const outcome = await visit(turn, crawl, page).catch((error: unknown) => ({ error }));
      if (!("follow" in outcome)) {
        await writer.flush();
        return "error" in outcome
          ? setBack(turn, page, outcome.error, crawl)
          : redirectPage(db, page, outcome.redirect);
      }
      await writer.add(page, outcome);
      if (turn.isPaced) return;
      await ahead.follow(page, outcome.follow);
    }
  }

  for (let most = 1; hasTime(); most = turn.isPaced ? 1 : MAX_PAGES_AHEAD) {
    const due = await duePages(db, turn.host, most, sourceId);
    if (!due || due.hostWaitMs > LONGEST_WAIT_IN_TURN_MS) return;
    turn.expectWait(due.hostWaitMs);
    turn.wasRefused = due.hostRefusals > 0;
    if (due.runId !== due.hostLastRunId) await markServed(db, turn.host, due.runId);
    const held = opened.get(due.runId) ?? (await open(due.runId).catch((error) => setBack(turn, due.pages[0], error)));
    if (!held) continue;
    opened.set(due.runId, held);
    const [crawl, ahead] = held;
    const writer = new PageWriter(turn, crawl, sourceId === undefined);
    ahead.startFrom(due);
    await workAhead(crawl, ahead, writer).finally(() => writer.flush(true));
  }
}

async function visit(turn: HostTurn, crawl: Crawl, page: PendingPage): Promise<Reading | Redirect> {
  const { db } = turn.context;
  const { orElse } = page.request;
  const obtained = await obtainPage(turn, crawl, page).catch((error) =>
    orElse && isDeadEnd(error) ? undefined : Promise.reject(error),
  );
  if (!obtained) return { follow: orElse ? [orElse] : [] };
  if ("redirect" in obtained) return obtained;
  if (turn.wasRefused) await clearRefusals(db, turn.host);
  turn.wasRefused = false;
  if (page.request.parent) crawl.reader.detailsMention ??= await doDetailsMention(db, crawl);
  return "fetched" in obtained
    ? readFetched(db, crawl.reader, page.request, obtained.fetched)
    : readNothing(page.request, obtained.unreadable);
}
