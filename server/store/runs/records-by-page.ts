import { groupBy } from "../../lib/group-by.ts";
import type { ShapeFacts } from "../../model/layer/shape.ts";
import type { DataRecord } from "../../model/record.ts";
import type { FoundRecord } from "../../model/source/run.ts";
import type { Geocoding } from "../../model/town/geocoding.ts";
import { asJson, BATCH_ROWS, type Sql } from "../db/database.ts";
import { readRows } from "../db/in-batches.ts";
import { scanVersions } from "../features/scan-versions.ts";
import { NEXT_SHAPE, nextShapeOf, nextShapeSql } from "../features/shape-sql.ts";

interface Listed {
  id: string;
  page: string | null;
}

/** A record with its pin, and the saved page that it was read from. */
export interface PagedRecord {
  id: string;
  fromRun: number;
  record: DataRecord;
  query: string;
  geocoding: Geocoding;
  shape?: ShapeFacts | null;
  url: string;
  pageHash: string | null;
}

/** The features that a run has on the map. Those of one page come together. */
export async function* featuresByPage(sql: Sql, sourceId: number, runId: number): AsyncGenerator<PagedRecord[]> {
  const listed: Listed[] = [];
  const pagesOfIds = "select json_agg(json_build_object('id', feature_id, 'page', page_hash)) from v";
  for await (const batch of scanVersions<Listed>(sql, runId, pagesOfIds)) listed.push(...batch);
  yield* inPageOrder(
    sql,
    listed,
    `select v.* from unnest($1::text[]) as wanted, lateral (
       select feature_id as id, from_run as "fromRun", record, query, geocoding, url, page_hash as "pageHash",
         shape_facts as shape
       from feature_versions where source_id = ${sourceId} and feature_id = wanted and from_run <= ${runId}
       order by from_run desc limit 1) v`,
  );
}

/** A run's staged records. Those of one page come together. */
export async function* stagedByPage(sql: Sql, runId: number): AsyncGenerator<PagedRecord[]> {
  yield* inPageOrder(
    sql,
    await readRows(sql, "select id::text, page_id::text as page from staged_records where run_id = $1", "id", [runId]),
    `select s.id::text, s.run_id as "fromRun", record, query, geocoding, url, page_hash as "pageHash"
     from staged_records s join frontier f on f.id = s.page_id where s.id = any($1::text[]::bigint[])`,
  );
}

export async function restage(sql: Sql, records: (FoundRecord & { id: string })[]): Promise<void> {
  await sql.query(
    `update staged_records s set key_hash = n."keyHash", query = n.query, geocoding = n.geocoding,
       (shape, shape_kind, shape_facts) = (${nextShapeSql("s", "n")})
     from json_to_recordset($1) as n (id bigint, "keyHash" text, query text, geocoding json, ${NEXT_SHAPE}) where s.id = n.id`,
    [asJson(records.map(({ record: _, shape, ...located }) => ({ ...located, ...nextShapeOf(shape) })))],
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

async function* inPageOrder(sql: Sql, listed: Listed[], recordsById: string): AsyncGenerator<PagedRecord[]> {
  const ids = [...groupBy(listed, ({ page }) => page).values()].flatMap((onPage) => onPage.map(({ id }) => id));
  for (let start = 0; start < ids.length; start += BATCH_ROWS) {
    const records = await readRows<PagedRecord>(sql, recordsById, "id", [ids.slice(start, start + BATCH_ROWS)]);
    yield* groupBy(records, ({ pageHash }) => pageHash).values();
  }
}
