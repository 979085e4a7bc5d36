import type { DataRecord } from "../../model/record.ts";
import type { FoundRecord, StoredRecord } from "../../model/source/run.ts";
import { asJson, BATCH_ROWS, type Sql } from "../db/database.ts";
import { deleteInBatches, readRows } from "../db/in-batches.ts";
import { BATCH_CORNERS } from "../features/shape-sql.ts";

/** Writing a version costs several times what reading one does. */
const ROWS_PER_RANGE = BATCH_ROWS / 2;

export type StagedRecord = StoredRecord & { id: number };

/** From the first key hash up to, but not including, the second. */
export type KeyRange = [string, string];

/** Cuts the keys into ranges of about one batch each. Hashes are spread evenly, and one key is never split. */
export function keyRanges(rows: number): KeyRange[] {
  const count = Math.max(Math.ceil(rows / ROWS_PER_RANGE), 1);
  const edge = (index: number): string =>
    index === count
      ? "g"
      : Math.floor((index / count) * 16 ** 8)
          .toString(16)
          .padStart(8, "0");
  return Array.from({ length: count }, (_, index) => [edge(index), edge(index + 1)]);
}

export function readStaged(sql: Sql, runId: number, range: KeyRange): Promise<StagedRecord[]> {
  return readRows(
    sql,
    `select id, key_hash as "keyHash", record, query, geocoding, shape_facts as shape from staged_records
     where run_id = $1 and key_hash >= $2 and key_hash < $3 and superseded_by is null`,
    "id",
    [runId, ...range],
  );
}

export function firstStaged(sql: Sql, runId: number, limit: number): Promise<Omit<FoundRecord, "keyHash">[]> {
  return sql.query(
    "select record, query, geocoding from staged_records where run_id = $1 and superseded_by is null order by id limit $2",
    [runId, limit],
  );
}

/** How many of a run's polygons had rings that cross, and how many of those enclose nothing, with one of each. */
export function countMended(
  sql: Sql,
  runId: number,
): Promise<{ isFlat: boolean; count: number; example: DataRecord }[]> {
  return sql.query(
    `select shape is null as "isFlat", count(*)::int, min(record::text)::json as example from staged_records
     where run_id = $1 and is_mended group by 1 order by 1`,
    [runId],
  );
}

/** Drops the working rows of a source's runs that can no longer be published. */
export async function dropStaged(sql: Sql, sourceId: number): Promise<void> {
  const ended = "select id from runs where source_id = $1 and status not in ('crawling', 'publishing', 'held')";
  const runs = await sql.query<{ id: number }>(
    `${ended} and exists (select from staged_records where run_id = runs.id)`,
    [sourceId],
  );
  for (const run of runs) await deleteInBatches(sql, "staged_records", "run_id = $1", [run.id]);
  await sql.query(`delete from robots where run_id in (${ended})`, [sourceId]);
}

/** Records as `stage_records` takes them, in batches that each make one short statement. */
export interface PackedRecords {
  count: number;
  batches: string[];
}

export function packRecords(records: FoundRecord[]): PackedRecords {
  const batches: string[] = [];
  for (let [start, end] = [0, 0]; start < records.length; start = end) {
    for (let corners = 0; end < records.length && end - start < BATCH_ROWS && corners < BATCH_CORNERS; end++)
      corners += records[end]?.shape?.corners ?? 0;
    batches.push(records.slice(start, end).map(lineOf).join("\n"));
  }
  return { count: records.length, batches };
}

/** JSON has no raw tab or line break. */
function lineOf({ keyHash, record, query, geocoding, shape }: FoundRecord): string {
  const cells = [keyHash, ...[record, query, geocoding].map(asJson)];
  return (shape ? [...cells, shape.kind, asJson({ ...shape, wkt: undefined }), shape.wkt] : cells).join("\t");
}
