import { setTimeout as sleep } from "node:timers/promises";
import { MEGABYTE } from "../../../lib/files.ts";
import type { Database } from "../database.ts";
import { analyse } from "../upkeep.ts";

/** Each is 16 MB. A checkpoint leaves one, so more than this means that much has been written or removed since. */
const QUIET_LOG_FILES = 2;
const LULL_MS = 700;
const MAX_WAIT_FOR_LULL_MS = 120_000;
const SMALL_TABLE_BYTES = MEGABYTE;
const PAGES_SAMPLED = 200;
const ROW_HEADER_BYTES = 28;
/** Rewriting a table keeps readers waiting, so it is left until this share of the table is dead. */
const REWRITE_AT_WASTE = 0.6;
/** Any more would take minutes. The dead space of such a table is kept for reuse. */
const MAX_REWRITTEN_BYTES = 256 * MEGABYTE;
const VACUUM_AT_WASTE = 0.3;
/** PostgreSQL's own `autovacuum_freeze_max_age`. */
const FREEZE_AT_AGE = 200_000_000;

interface Table {
  name: string;
  bytes: number;
  pages: number;
  /** SQL for the stored size of a row's values. */
  valueBytes: string;
  isAged: boolean;
  isResized: boolean;
}

export async function hasSpaceToReclaim(db: Database): Promise<boolean> {
  return db.kind === "embedded" && (await countLogFiles(db)) > QUIET_LOG_FILES;
}

/**
 * The embedded database has neither autovacuum nor a checkpointer, and would grow without end. This keeps readers
 * waiting, so it looks for a lull first, unless the process is `stopping`.
 */
export async function reclaimSpace(db: Database, stopping?: AbortSignal): Promise<void> {
  if (!(await hasSpaceToReclaim(db))) return;
  const latest = performance.now() + MAX_WAIT_FOR_LULL_MS;
  while ((db.idleMs?.() ?? LULL_MS) < LULL_MS && performance.now() < latest && !stopping?.aborted) await sleep(100);
  // Before as well as after, since a rewrite needs room.
  await dropLog(db);
  for (const table of await tablesToTend(db)) {
    const waste = await wasteIn(db, table);
    const isRewritten = waste > REWRITE_AT_WASTE && table.bytes * (1 - waste) < MAX_REWRITTEN_BYTES;
    if (isRewritten) await db.script(`vacuum full ${table.name}`);
    else if (waste > VACUUM_AT_WASTE || table.isAged) await db.script(`vacuum ${table.name}`);
    if (isRewritten || table.isResized) await analyse(db, [table.name]);
  }
  await dropLog(db);
}

function tablesToTend(db: Database): Promise<Table[]> {
  return db.query(
    `select * from (
       select oid::regclass::text as name, pg_table_size(oid)::float8 as bytes, size.pages,
         age(relfrozenxid) > $2 as "isAged", size.pages not between relpages / 2 and relpages * 2 as "isResized",
         (select string_agg(format('coalesce(pg_column_size(%I), 0)', attname), ' + ')
          from pg_attribute where attrelid = c.oid and attnum > 0 and not attisdropped) as "valueBytes"
       from pg_class c, lateral (select (pg_relation_size(oid) / 8192)::int as pages) size where relkind = 'r') t
     where bytes > $1 or "isAged"`,
    [SMALL_TABLE_BYTES, FREEZE_AT_AGE],
  );
}

/** The share of a table that holds no row, from a sample of its pages. */
async function wasteIn(db: Database, { name, bytes, pages, valueBytes }: Table): Promise<number> {
  if (bytes <= SMALL_TABLE_BYTES) return 0;
  const share = Math.min(PAGES_SAMPLED / pages, 1);
  const [sample] = await db.query<{ bytes: number | null }>(
    `select sum(${ROW_HEADER_BYTES} + ${valueBytes})::float8 as bytes from ${name} tablesample system ($1)`,
    [share * 100],
  );
  return 1 - (sample?.bytes ?? 0) / share / bytes;
}

/** Earlier releases kept old files of the log for reuse, and PostgreSQL lets such a file go only once it has used it. */
async function dropLog(db: Database): Promise<void> {
  await db.script("checkpoint");
  for (let files = await countLogFiles(db); files > QUIET_LOG_FILES; files--) {
    await db.script("select pg_switch_wal(); checkpoint");
  }
}

async function countLogFiles(db: Database): Promise<number> {
  const [row] = await db.query<{ count: number }>("select count(*)::int from pg_ls_waldir()");
  return row?.count ?? 0;
}
