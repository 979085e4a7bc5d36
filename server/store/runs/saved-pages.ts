import { hash as hashOf } from "node:crypto";
import { promisify } from "node:util";
import { gunzip, gzipSync } from "node:zlib";
import { NotFoundError } from "../../model/errors.ts";
import type { FetchedPage, PageRequest } from "../../model/source/page-request.ts";
import type { Sql } from "../db/database.ts";
import { deleteInBatches } from "../db/in-batches.ts";

export type SavedFetch = FetchedPage & { runId: number; request: PageRequest };

const PAGES_PER_STATEMENT = 20;

const FETCHES = `
  select f.run_id as "runId", f.request, f.url, f.headers, f.fetched_at as "fetchedAt", p.gzipped
  from frontier f join saved_pages p on p.source_id = $1 and p.hash = f.page_hash`;

export function pageHashOf(bytes: Buffer): string {
  return hashOf("sha256", bytes);
}

/** A page as the database keeps it. */
export interface PackedPage {
  hash: string;
  gzipped: Buffer;
}

export function packPage(bytes: Buffer): PackedPage {
  return { hash: pageHashOf(bytes), gzipped: gzipSync(bytes) };
}

/** For pages that were not fetched. A crawl saves each of its own as it settles it. */
export async function savePages(sql: Sql, sourceId: number, pages: PackedPage[]): Promise<void> {
  const unsaved = [...new Map(pages.map(({ hash, gzipped }) => [hash, gzipped]))];
  while (unsaved.length) {
    const batch = unsaved.splice(0, PAGES_PER_STATEMENT);
    await sql.query(
      `insert into saved_pages values ${batch.map((_, at) => `($1, $${2 * at + 2}, $${2 * at + 3}, now())`)}
       on conflict (source_id, hash) do update set last_fetched_at = now()`,
      [sourceId, ...batch.flat()],
    );
  }
}

export async function readSavedPage(sql: Sql, sourceId: number, hash: string): Promise<Buffer> {
  const [row] = await sql.query<{ gzipped: Uint8Array }>(
    "select gzipped from saved_pages where source_id = $1 and hash = $2",
    [sourceId, hash],
  );
  if (!row) throw new NotFoundError("That page is not saved. It may be older than the source's keepPagesDays.");
  return promisify(gunzip)(row.gzipped);
}

/** The type that a page was sent with, for as long as the run's fetches are kept. */
export async function savedContentType(sql: Sql, runId: number, hash: string): Promise<string | undefined> {
  const [row] = await sql.query<{ type: string | null }>(
    "select headers ->> 'contentType' as type from frontier where run_id = $1 and page_hash = $2 limit 1",
    [runId, hash],
  );
  return row?.type ?? undefined;
}

/** Whether any page of a run came with an ETag or a date, by which the site can say that it has not changed. */
export async function hasValidators(sql: Sql, runId: number): Promise<boolean> {
  const any = "coalesce(headers ->> 'etag', headers ->> 'lastModified') is not null";
  return (await sql.query(`select 1 from frontier where run_id = $1 and ${any} limit 1`, [runId])).length > 0;
}

/** What the latest of these runs got for the same request. */
export async function findFetch(
  sql: Sql,
  sourceId: number,
  runIds: number[],
  fetchKey: string,
): Promise<SavedFetch | undefined> {
  return (await fetches(sql, "select * from find_fetch($1, $2, $3)", [sourceId, runIds, fetchKey]))[0];
}

/** The first pages of a run that were of the given kinds, or only the documents among them. */
export function firstFetches(
  sql: Sql,
  run: { id: number; sourceId: number },
  kinds: PageRequest["kind"][],
  limit: number,
  areDocuments = false,
): Promise<SavedFetch[]> {
  return fetches(
    sql,
    `${FETCHES} where f.run_id = $2 and f.request ->> 'kind' = any($3) and (not $5 or f.headers ->> 'dated' is not null)
     order by f.id limit $4`,
    [run.sourceId, run.id, kinds, limit, areDocuments],
  );
}

async function fetches(sql: Sql, text: string, params: unknown[]): Promise<SavedFetch[]> {
  const rows = await sql.query<Omit<SavedFetch, "bytes"> & { gzipped: Uint8Array }>(text, params);
  return Promise.all(rows.map(async ({ gzipped, ...rest }) => ({ ...rest, bytes: await promisify(gunzip)(gzipped) })));
}

/**
 * Drops pages past the retention, but for those behind a feature on the map, a confirmed finding, the published run or
 * a held one.
 */
export async function dropOldPages(sql: Sql, sourceId: number, keepDays: number): Promise<void> {
  await deleteInBatches(
    sql,
    "frontier",
    `run_id = any(array(
       select id from runs
       where source_id = $1
         and id is distinct from (select max(id) from runs where source_id = $1 and status = 'published' and trigger not in ('review', 'geocode'))
         and status not in ('crawling', 'publishing', 'held') and started_at < now() - make_interval(days => $2)))`,
    [sourceId, keepDays],
  );
  const old = "saved_pages where source_id = $1 and last_fetched_at < now() - make_interval(days => $2)";
  if (!(await sql.query(`select 1 from ${old} limit 1`, [sourceId, keepDays])).length) return;
  await sql.query(
    `delete from saved_pages where source_id = $1 and hash in (
       select hash from ${old}
       except select page_hash from frontier f join runs r on r.id = f.run_id where r.source_id = $1
       except select page_hash from feature_versions where source_id = $1 and until_run is null and change <> 'gone'
       except select page_hash from earlier_listings where source_id = $1
       except select listing ->> 'pageHash' from (
         select distinct on (listings, register, feature_id) listing from reviews
         order by listings, register, feature_id, id desc) standing)`,
    [sourceId, keepDays],
  );
}
