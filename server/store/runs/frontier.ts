import { digest } from "../../lib/digest.ts";
import type { PageEvidence } from "../../model/source/list-page.ts";
import type { FetchedPage, PageRequest } from "../../model/source/page-request.ts";
import type { Run, RunProgress } from "../../model/source/run.ts";
import { withoutSessionId } from "../../model/source/session-ids.ts";
import { asJson, type Sql } from "../db/database.ts";
import { deleteInBatches } from "../db/in-batches.ts";
import type { PackedPage } from "./saved-pages.ts";
import type { PackedRecords } from "./staged-records.ts";

const PAGE = "run_id = $1 and page_key = $2 and state = 'pending'";

export interface PendingPage {
  runId: number;
  /** Tells it from the run's other pages. */
  key: string;
  request: PageRequest;
  fetchKey: string;
  /** The request's, or where it has been redirected to. */
  url: string;
  host: string;
  redirects: number;
  attempts: number;
  /** An earlier try staged some of its records, and got no further. */
  isPartlyStaged: boolean;
}

/** The oldest pages that are due of the run whose turn it is at a host. */
export interface DuePages {
  runId: number;
  pages: [PendingPage, ...PendingPage[]];
  /** How many the run has queued in all. It is given only if these are all that wait, and no other run wants the host. */
  pagesQueued: number | null;
  hostWaitMs: number;
  hostRefusals: number;
  /** The run that had the last turn at the host. */
  hostLastRunId: number;
}

export interface PageResult {
  /** Left out where there is nothing to save: past the end of a series, or a picture. */
  saved?: Omit<FetchedPage, "bytes"> & PackedPage;
  records?: PackedRecords;
  follow: PageRequest[];
  note?: string;
  /** Why each record that an ontology rejected is none. */
  rejected?: string[];
  /** Of a list page. */
  evidence?: PageEvidence;
  /** It is a detail page, but not its record's. */
  isForeign?: boolean;
}

export interface NotedPage {
  request: PageRequest;
  failed: boolean;
  note: string;
}

/** Queues the pages that the run has not had, up to its cap, and marks the run if any is left out. */
export async function enqueue(sql: Sql, run: Run, requests: PageRequest[]): Promise<void> {
  await sql.query("select enqueue_pages($1, $2, $3, null)", [run.id, asRows(requests), run.settings.maxPages]);
}

function asRows(requests: PageRequest[]): string {
  return asJson(
    requests.map(placeOf).map(({ key, fetchKey, ...rest }) => ({ page_key: key, fetch_key: fetchKey, ...rest })),
  );
}

/** Where a request stands in the frontier. */
export function placeOf(request: PageRequest): Pick<PendingPage, "key" | "fetchKey" | "request" | "url" | "host"> {
  const { kind, url, savedAs, body = savedAs, parent } = request;
  const steady = withoutSessionId(url);
  const keys = { key: digest(kind, steady, body, parent), fetchKey: digest(steady, body) };
  return { ...keys, request, url, host: new URL(url).host };
}

export async function duePages(sql: Sql, host: string, most: number, sourceId?: number): Promise<DuePages | undefined> {
  const params = [host, sourceId ?? null, most];
  return (
    (await sql.query<{ due: DuePages | null }>("select due_pages($1, $2, $3) as due", params))[0]?.due ?? undefined
  );
}

export async function pageKeysOf(sql: Sql, runId: number): Promise<Set<string>> {
  const text = "select string_agg(page_key, ' ') as keys from frontier where run_id = $1";
  return new Set((await sql.query<{ keys: string | null }>(text, [runId]))[0]?.keys?.split(" "));
}

/** Whether the run has been stopped or, with `host`, another run waits for its turn there. */
export async function mustGiveWay(sql: Sql, runId: number, host?: string): Promise<boolean> {
  const text = "select 1 from runs where id = $1 and status = 'crawling' and not is_host_shared($2, id)";
  return !(await sql.query(text, [runId, host ?? null])).length;
}

/**
 * Settles pages, stages their records and queues their links as one step, so a crash loses and repeats none of them.
 * A page may be one that an earlier one among them leads to.
 */
export async function completePages(sql: Sql, run: Run, pages: [PendingPage, PageResult][]): Promise<void> {
  const rows: unknown[][] = [];
  for (const [page, result] of pages) {
    const { saved, records = { count: 0, batches: [] }, follow, note, rejected, evidence } = result;
    if (page.isPartlyStaged || records.batches.length > 1) {
      await settle(sql, run, rows.splice(0));
      await stageEarly(sql, page, records.batches.slice(0, -1));
    }
    const url = saved && withoutSessionId(saved.url);
    const facts = asJson({ ...saved, gzipped: undefined, url, note, rejected, evidence, count: records.count });
    rows.push([page.key, facts, saved?.gzipped ?? null, records.batches.at(-1) ?? "", asRows(follow)]);
  }
  await settle(sql, run, rows);
}

async function stageEarly(sql: Sql, page: PendingPage, batches: string[]): Promise<void> {
  if (page.isPartlyStaged) await dropPartlyStaged(sql, page.runId, page.key);
  for (const batch of batches) {
    await sql.query(
      `with page as (update frontier set is_partly_staged = true where ${PAGE} returning id)
       select stage_records($1, id, $3) from page`,
      [page.runId, page.key, batch],
    );
  }
}

/** Each value is a parameter of its own, since in an array all its quotes would be escaped. */
async function settle(sql: Sql, run: Run, rows: unknown[][]): Promise<void> {
  if (!rows.length) return;
  const params: unknown[] = [run.id, run.settings.maxPages];
  const types = ["text", "json", "bytea", "text", "json"];
  const values = rows.map((row) => `(${row.map((value, at) => `$${params.push(value)}::${types[at]}`)})`);
  await sql.query(
    `select complete_page($1, key, result, gzipped, records, follow, $2)
     from (values ${values}) page (key, result, gzipped, records, follow)`,
    params,
  );
}

/** Drops the records of a page, or of any of the run's, whose staging was cut short. */
export async function dropPartlyStaged(sql: Sql, runId: number, pageKey?: string): Promise<void> {
  const pages = await sql.query<{ id: string }>(
    "select id::text from frontier where run_id = $1 and is_partly_staged and ($2::text is null or page_key = $2)",
    [runId, pageKey ?? null],
  );
  for (const { id } of pages) await deleteInBatches(sql, "staged_records", "run_id = $1 and page_id = $2", [runId, id]);
}

export async function failPage(sql: Sql, page: PendingPage, note: string): Promise<void> {
  await sql.query(`update frontier set state = 'failed', note = $3::json #>> '{}' where ${PAGE}`, [
    page.runId,
    page.key,
    asJson(note),
  ]);
}

/** Fails all that the run still wants, from one host or from any. */
export async function failPending(sql: Sql, runId: number, note: string, host?: string): Promise<void> {
  await sql.query(
    `update frontier set state = 'failed', note = $2
     where run_id = $1 and state = 'pending' and ($3::text is null or host = $3)`,
    [runId, note, host ?? null],
  );
}

export async function retryPage(sql: Sql, page: PendingPage, waitMs: number, note: string): Promise<void> {
  await sql.query(
    `update frontier set attempts = attempts + 1, not_before = now() + make_interval(secs => $3), note = $4
     where ${PAGE}`,
    [page.runId, page.key, waitMs / 1000, note],
  );
}

/** A redirect goes back into the queue, so that each hop waits its turn at its own host. */
export async function redirectPage(sql: Sql, page: PendingPage, to: { url: string; body?: string }): Promise<void> {
  await sql.query(
    `with new_host as (insert into hosts values ($4) on conflict do nothing)
     update frontier set url = $3, host = $4, request = $5, redirects = redirects + 1 where ${PAGE}`,
    [page.runId, page.key, to.url, new URL(to.url).host, asJson({ ...page.request, body: to.body })],
  );
}

export async function readProgress(sql: Sql, runId: number): Promise<RunProgress> {
  const [progress] = await sql.query<RunProgress>(
    `select count(*) filter (where state = 'done')::int as "pagesDone",
       count(*) filter (where state = 'failed')::int as "pagesFailed",
       count(*) filter (where state = 'pending')::int as "pagesPending",
       coalesce(sum(record_count), 0)::int as records,
       (select greatest(ceil(extract(epoch from min(greatest(f.not_before, h.not_before)) - now())), 0)::int
        from frontier f join hosts h using (host) where run_id = $1 and state = 'pending') as "waitSeconds",
       min(note) filter (where state = 'pending') as "waitingFor"
     from frontier where run_id = $1`,
    [runId],
  );
  return progress as RunProgress;
}

/** How many records an ontology rejected for each reason, commonest first. */
export function countRejected(sql: Sql, runId: number): Promise<{ reason: string; count: number }[]> {
  return sql.query(
    `select reason, count(*)::int as count from frontier, unnest(rejected) as reason
     where run_id = $1 and state = 'done' group by reason order by count desc, reason`,
    [runId],
  );
}

/** The pages that failed, or were read with a remark. */
export function notedPages(sql: Sql, runId: number): Promise<NotedPage[]> {
  return sql.query(
    "select request, state = 'failed' as failed, note from frontier where run_id = $1 and note is not null order by id",
    [runId],
  );
}
