import { lookOfEmptyPage, saysNothingFound } from "../../crawl/completeness/empty-page.ts";
import type { ReadPage } from "../../crawl/completeness/judge-list.ts";
import { type Judgement, judgeRun } from "../../crawl/completeness/judge-run.ts";
import { messageOf, UnavailableError, UsageError } from "../../model/errors.ts";
import type { PageRequest } from "../../model/source/page-request.ts";
import type { Run } from "../../model/source/run.ts";
import { secretsOf, textMasker } from "../../model/source/secrets.ts";
import type { Page } from "../../page/page.ts";
import type { Sql } from "../../store/db/database.ts";
import { enqueue, readProgress } from "../../store/runs/frontier.ts";
import {
  askAgain,
  earlierFullPage,
  earlierMemory,
  listPagesOf,
  type StoredListPage,
  saveMemory,
} from "../../store/runs/list-pages.ts";
import { getRun } from "../../store/runs/runs.ts";
import { readSavedPage } from "../../store/runs/saved-pages.ts";
import type { Context } from "../context.ts";
import { pageOrDocument } from "../documents.ts";
import { kindOf } from "../kinds/kinds.ts";
import { inPool, READING_A_PAGE } from "../threads.ts";

const WAIT_BEFORE_ASKING_AGAIN_MS = 1000;

const judgeInPool = inPool(import.meta.url, judge, READING_A_PAGE);

/**
 * Judges the lists of a run that has read its pages. It first asks again for any page that surprised, and then for
 * pages that had records last time and were not reached. Says whether it has left pages in the queue.
 */
export async function lookAgain({ db: sql, settings }: Context, runId: number): Promise<boolean> {
  const run = await getRun(sql, runId);
  if (run.status !== "crawling" || run.trigger === "geocode") return false;
  const judgement = await judgeInPool(sql, run).catch(unjudged);
  if (!run.basisRunId && judgement.askAgain.length) {
    await askAgain(sql, run.id, judgement.askAgain, WAIT_BEFORE_ASKING_AGAIN_MS);
    return true;
  }
  if (!run.capped) await enqueue(sql, run, await probesOf(sql, run, judgement));
  const gaps = judgement.memory.gaps.map(textMasker(secretsOf(run.settings, settings.secrets)));
  await saveMemory(sql, run.id, { ...judgement.memory, gaps });
  return (await readProgress(sql, run.id)).pagesPending > 0;
}

/** The run must still end, and must not pass for whole. */
function unjudged(error: unknown): Judgement {
  if (error instanceof UnavailableError) throw error;
  return withGaps([`Its lists could not be checked: ${messageOf(error)}`]);
}

function withGaps(gaps: string[]): Judgement {
  return { memory: { lists: {}, doubts: [], gaps }, askAgain: [], lookPast: [] };
}

async function judge(sql: Sql, run: Run): Promise<Judgement> {
  const all = await listPagesOf(sql, run.id);
  const gaps = kindOf(run.settings).gapsIn?.(all.flatMap(({ evidence }) => evidence ?? []));
  if (gaps) return withGaps(gaps);
  const stored = all.filter(({ request }) => request.list);
  const broken = stored.filter(({ failed }) => failed || run.capped).map(({ request }) => request.list ?? "");
  const frames = new Map<string | undefined, Page | undefined>();
  const pages: ReadPage[] = [];
  for (const page of stored) {
    const { id, request, evidence, note } = page;
    if (!evidence) continue;
    const empty = evidence.rows.length || evidence.total === 0 ? undefined : await open(sql, run, page);
    if (empty && !frames.has(request.list)) {
      const isFull = (other: StoredListPage): boolean =>
        other.request.list === request.list && Boolean(other.evidence?.rows.length);
      frames.set(
        request.list,
        await open(sql, run, stored.find(isFull) ?? (await earlierFullPage(sql, run, request.list ?? "", 1))),
      );
    }
    const look = empty ? lookOfEmptyPage(empty, frames.get(request.list)) : evidence.total === 0 ? "blank" : undefined;
    const frame = frames.get(request.list);
    const isSearch = Boolean(request.walk?.search) && request.ordinal === 1;
    const foundNothing = isSearch && (evidence.total === 0 || (empty && frame && saysNothingFound(empty, frame)));
    pages.push({ ...evidence, id, request, look, isSkipped: note !== null, foundNothing });
  }
  return judgeRun(pages, new Set(broken), await earlierMemory(sql, run), run.observedAt);
}

/** The first two pages that are missed and the last. One that has records leads on to the others. */
async function probesOf(sql: Sql, run: Run, { lookPast }: Judgement): Promise<PageRequest[]> {
  if (run.basisRunId) {
    return (await listPagesOf(sql, run.basisRunId)).flatMap(({ request }) => (request.isProbe ? [request] : []));
  }
  const probes: PageRequest[] = [];
  for (const { list, from, to } of lookPast) {
    for (const ordinal of new Set([from, Math.min(from + 1, to), to])) {
      const { request } = (await earlierFullPage(sql, run, list, ordinal)) ?? {};
      if (!request || (run.settings.next === false && !request.template)) continue;
      probes.push({
        ...request,
        list,
        isProbe: true,
        isRepeated: false,
        previousRows: undefined,
        previousDigest: undefined,
        firstDigest: undefined,
      });
    }
  }
  return probes;
}

/** Nothing, for a page that is no longer saved, or a sitemap too large to be a page. */
async function open(sql: Sql, run: Run, page: StoredListPage | undefined): Promise<Page | undefined> {
  if (!page?.hash) return undefined;
  try {
    const bytes = await readSavedPage(sql, run.sourceId, page.hash);
    return await pageOrDocument(sql, page.url, bytes, page.headers?.contentType);
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}
