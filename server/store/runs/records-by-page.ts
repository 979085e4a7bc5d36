import { groupBy } from "../../lib/group-by.ts";
import type { DataRecord } from "../../model/record.ts";
import type { FoundRecord } from "../../model/source/run.ts";
import type { Geocoding } from "../../model/town/geocoding.ts";
import { asJson, BATCH_ROWS, type Sql } from "../db/database.ts";

/** A record with its pin, and the saved page that it was read from. */
export interface PagedRecord {
  id: string;
  fromRun: number;
  record: DataRecord;
  query: string;
  geocoding: Geocoding;
  url: string;
  pageHash: string | null;
}

/** The features that a run has on the map. Those of one page come together. */
export function featuresByPage(sql: Sql, sourceId: number, runId: number): AsyncGenerator<PagedRecord[]> {
  const standing = `feature_versions v where source_id = ${sourceId} and from_run <= ${runId}
    and (until_run is null or until_run > ${runId}) and change <> 'gone'`;
  return inPageOrder(
    sql,
    `select feature_id as id, page_hash as page from ${standing}`,
    `select feature_id as id, from_run as "fromRun", record, query, geocoding, url, page_hash as "pageHash"
     from ${standing} and feature_id = any($1)`,
  );
}

/** A run's staged records. Those of one page come together. */
export function stagedByPage(sql: Sql, runId: number): AsyncGenerator<PagedRecord[]> {
  return inPageOrder(
    sql,
    `select id::text, page_id as page from staged_records where run_id = ${runId}`,
    `select s.id::text, s.run_id as "fromRun", record, query, geocoding, url, page_hash as "pageHash"
     from staged_records s join frontier f on f.id = s.page_id where s.id = any($1::text[]::bigint[])`,
  );
}

export async function restage(sql: Sql, records: (FoundRecord & { id: string })[]): Promise<void> {
  await sql.query(
    `update staged_records s set key_hash = n."keyHash", query = n.query, geocoding = n.geocoding
     from json_to_recordset($1) as n (id bigint, "keyHash" text, query text, geocoding json) where s.id = n.id`,
    [asJson(records.map(({ record: _, ...located }) => located))],
  );
}

/** Gives a held run that read no page some records to show. */
export async function stageSample(tx: Sql, runId: number, records: Omit<FoundRecord, "keyHash">[]): Promise<void> {
  await tx.query(
    `insert into staged_records (run_id, page_id, key_hash, record, query, geocoding)
     select $1, 0, '', * from json_to_recordset($2) as (record json, query text, geocoding json)`,
    [runId, asJson(records)],
  );
}

async function* inPageOrder(sql: Sql, pagesOfIds: string, recordsById: string): AsyncGenerator<PagedRecord[]> {
  const [listed] = await sql.query<{ ids: string[] | null }>(
    `select json_agg(id order by page) as ids from (${pagesOfIds}) listed`,
  );
  const ids = listed?.ids ?? [];
  for (let start = 0; start < ids.length; start += BATCH_ROWS) {
    const [batch] = await sql.query<{ records: PagedRecord[] | null }>(
      `select json_agg(r) as records from (${recordsById}) r`,
      [ids.slice(start, start + BATCH_ROWS)],
    );
    yield* groupBy(batch?.records ?? [], ({ pageHash }) => pageHash).values();
  }
}
