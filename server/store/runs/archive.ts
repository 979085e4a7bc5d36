import type { Run } from "../../model/source/run.ts";
import { asJson, BATCH_ROWS, type Sql } from "../db/database.ts";
import { readRows } from "../db/in-batches.ts";
import type { KeyRange, StagedRecord } from "./staged-records.ts";

/** A page that a run has read, beside the same page in the run that is on the map. */
interface PageSince {
  id: number;
  url: string;
  /** Set for a document. */
  dated: string | null;
  records: number;
  /** That run had no page with these bytes. */
  isNew: boolean;
  /** That run had it, at this address or with these bytes, and found no record in it. */
  wasEmpty: boolean;
}

export function pagesSince(sql: Sql, runId: number, lastRunId: number | undefined): Promise<PageSince[]> {
  return sql.query(
    `with earlier as materialized (
       select fetch_key, page_hash, record_count = 0 as is_empty from frontier where run_id = $2 and page_hash is not null)
     select id::float8, request ->> 'url' as url, headers ->> 'dated' as dated, record_count as records,
       page_hash not in (select page_hash from earlier) as "isNew",
       page_hash in (select page_hash from earlier where is_empty)
         or fetch_key in (select fetch_key from earlier where is_empty) as "wasEmpty"
     from frontier where run_id = $1 and state = 'done' and page_hash is not null order by id`,
    [runId, lastRunId ?? null],
  );
}

/** A run's records with their pages, the superseded ones too. */
export function readListings(sql: Sql, runId: number, range: KeyRange): Promise<(StagedRecord & { pageId: number })[]> {
  return readRows(
    sql,
    `select id, page_id as "pageId", key_hash as "keyHash", record, query, geocoding from staged_records
     where run_id = $1 and key_hash >= $2 and key_hash < $3`,
    "id",
    [runId, ...range],
  );
}

/** `by` is the key of the listing that stands in each one's place. */
export async function markSuperseded(sql: Sql, runId: number, listings: { id: number; by: string }[]): Promise<void> {
  await sql.query("update staged_records set superseded_by = null where run_id = $1 and superseded_by is not null", [
    runId,
  ]);
  for (let start = 0; start < listings.length; start += BATCH_ROWS) {
    await sql.query(
      `update staged_records s set superseded_by = n.by from json_to_recordset($1) as n (id bigint, by text)
       where s.id = n.id`,
      [asJson(listings.slice(start, start + BATCH_ROWS))],
    );
  }
}

/** Files a run's superseded listings in their features' histories, unless they are there already. */
export async function keepSuperseded(sql: Sql, run: Run, range: KeyRange): Promise<void> {
  await sql.query(
    `insert into earlier_listings
     select $1, v.feature_id, encode(sha256(convert_to(f.asked || s.record::text, 'UTF8')), 'hex'), $2, s.record,
       s.geocoding, f.asked, f.page_hash, f.fetched_at, f.headers ->> 'dated'
     from staged_records s,
       lateral (select *, request ->> 'url' as asked from frontier where id = s.page_id limit 1) f,
       lateral (
         select feature_id from feature_versions where source_id = $1 and key_hash = s.superseded_by
           and until_run is null and change <> 'gone' order by feature_id limit 1) v
     where s.run_id = $2 and s.key_hash >= $3 and s.key_hash < $4 and s.superseded_by is not null
       and not exists (
         select from feature_versions where source_id = $1 and feature_id = v.feature_id and record::text = s.record::text)
     on conflict do nothing`,
    [run.sourceId, run.id, ...range],
  );
}

/** How many features on the map came from documents that a run could not get or read. */
export async function countInFailedDocuments(sql: Sql, runId: number, lastRunId: number): Promise<number> {
  const failed = await sql.query<{ url: string }>(
    `select request ->> 'url' as url from frontier
     where run_id = $1 and state = 'failed' and (request ->> 'isDocument')::boolean`,
    [runId],
  );
  if (!failed.length) return 0;
  const [row] = await sql.query<{ count: number }>(
    "select count(*)::int from run_features where run_id = $1 and url = any($2)",
    [lastRunId, failed.map(({ url }) => url)],
  );
  return row?.count ?? 0;
}
