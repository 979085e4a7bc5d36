import type { PageEvidence, RunMemory } from "../../model/source/list-page.ts";
import type { FetchedPage, PageRequest } from "../../model/source/page-request.ts";
import type { Run } from "../../model/source/run.ts";
import { asJson, type Sql } from "../db/database.ts";

export interface StoredListPage {
  id: number;
  request: PageRequest;
  url: string;
  failed: boolean;
  note: string | null;
  evidence: PageEvidence | null;
  hash: string | null;
  headers: FetchedPage["headers"] | null;
}

const LIST_PAGES = `
  select f.id::float8, request, url, state = 'failed' as failed, note, evidence, page_hash as hash, headers
  from frontier f join runs r on r.id = f.run_id where request ->> 'kind' = 'list'`;
// A site that has long been at fault may have hidden a page from every run but the oldest of these.
const RUNS_SEARCHED = 30;

export function listPagesOf(sql: Sql, runId: number): Promise<StoredListPage[]> {
  return sql.query(`${LIST_PAGES} and run_id = $1 order by f.id`, [runId]);
}

/** A list's page of that number, as the latest earlier run that found records on it had it. */
export async function earlierFullPage(
  sql: Sql,
  run: Run,
  list: string,
  ordinal: number,
): Promise<StoredListPage | undefined> {
  const [page] = await sql.query<StoredListPage>(
    `${LIST_PAGES} and run_id in (
       select id from runs where source_id = $1 and status = 'published' and lists is not null and id < $2
       order by id desc limit $5)
     and coalesce(request ->> 'list', r.settings -> 'start' ->> 0) = $3 and coalesce((request ->> 'ordinal')::int, 1) = $4
     and coalesce(json_array_length(evidence -> 'rows'), record_count) > 0
     order by run_id desc limit 1`,
    [run.sourceId, run.id, list, ordinal, RUNS_SEARCHED],
  );
  return page;
}

/** What was known before the site was seen. A replay therefore starts from what its basis started from. */
export async function earlierMemory(sql: Sql, run: Run): Promise<RunMemory | undefined> {
  const [row] = await sql.query<{ lists: RunMemory }>(
    `select lists from runs
     where source_id = $1 and status = 'published' and lists is not null
       and observed_at < (select observed_at from runs where id = $2)
     order by observed_at desc, id desc limit 1`,
    [run.sourceId, run.id],
  );
  return row?.lists;
}

export async function saveMemory(sql: Sql, runId: number, memory: RunMemory): Promise<void> {
  await sql.query("update runs set lists = $2 where id = $1", [runId, asJson(memory)]);
}

/** Why a run that has been judged may lack part of a list. */
export async function readGaps(sql: Sql, runId: number): Promise<string[]> {
  const [row] = await sql.query<{ gaps: string[] | null }>("select lists -> 'gaps' as gaps from runs where id = $1", [
    runId,
  ]);
  return row?.gaps ?? [];
}

/** Puts pages back in the queue, without the records of their first answer. */
export async function askAgain(
  sql: Sql,
  runId: number,
  pages: { id: number; request: PageRequest }[],
  waitMs: number,
): Promise<void> {
  const rows = pages.map(({ id, request }) => ({
    id,
    request: { ...request, isRepeated: true },
    host: new URL(request.url).host,
  }));
  await sql.query(
    `with asked as (
       update frontier f set state = 'pending', request = n.request, url = n.request ->> 'url', host = n.host, redirects = 0,
         attempts = 0, record_count = 0, evidence = null, note = null, not_before = now() + make_interval(secs => $3)
       from json_to_recordset($2) as n (id bigint, request json, host text)
       where f.id = n.id and exists (select from runs where id = $1 and status = 'crawling') returning f.id)
     delete from staged_records where run_id = $1 and page_id in (select id from asked)`,
    [runId, asJson(rows), waitMs / 1000],
  );
}

/** What became of a request that left no saved page. */
export async function findUnsaved(
  sql: Sql,
  runId: number,
  fetchKey: string,
): Promise<Pick<StoredListPage, "failed" | "note" | "evidence"> | undefined> {
  const [page] = await sql.query<StoredListPage>(
    "select state = 'failed' as failed, note, evidence from frontier where run_id = $1 and fetch_key = $2 limit 1",
    [runId, fetchKey],
  );
  return page;
}

/** Where the pages that a run failed to get are, and where their requests led in earlier runs. */
export async function failedUrls(sql: Sql, run: Run): Promise<string[]> {
  const rows = await sql.query<{ url: string }>(
    `select distinct unnest(array[f.request ->> 'url', f.url]) as url from frontier f join runs r on r.id = f.run_id
     where r.source_id = $1 and fetch_key in (select fetch_key from frontier where run_id = $2 and state = 'failed')`,
    [run.sourceId, run.id],
  );
  return rows.map(({ url }) => url);
}
