import { setTimeout as sleep } from "node:timers/promises";
import { BATCH_ROWS, type Database, DiskFullError } from "./database.ts";
import { POLL_MS } from "./job-store.ts";

// The last few megabytes are room for the probe, but not for the next piece of the write-ahead log.
const STILL_FULL_MS = 10_000;
const POLLS_TO_WAIT = 3;

/** Fails unless the database answers and has room. The rows spill to a temporary file, so nothing is left behind. */
export async function ping(db: Database): Promise<void> {
  if (Date.now() - (db.noRoomAt ?? 0) < STILL_FULL_MS) throw new DiskFullError();
  await db.script(
    "set local work_mem = '64kB'; select count(*) from unnest(array_fill(repeat('x', 2000), array[150]))",
  );
}

export interface Engine {
  major: number;
  /** The version that is installed, or could be. */
  postgis: string | null;
  encoding: string;
  isReadOnly: boolean;
}

export async function describeEngine(db: Database): Promise<Engine> {
  const [engine] = await db.query<Engine>(
    `select current_setting('server_version_num')::int / 10000 as major, current_setting('server_encoding') as encoding,
       current_setting('transaction_read_only')::boolean as "isReadOnly",
       (select coalesce(installed_version, default_version) from pg_available_extensions where name = 'postgis') as postgis`,
  );
  return engine as Engine;
}

/**
 * Whether a geoglean server, worker or command other than this one is connected. A pooler's sessions keep the name of
 * whoever had them last, so there it waits to see one used, and holds its own so that no other's name is written over.
 */
export async function hasOtherProcesses(db: Database): Promise<boolean> {
  const isPooled = (await db.link?.())?.isPooled ?? false;
  return db.transaction(async (tx) => {
    if (isPooled) await sleep(POLLS_TO_WAIT * POLL_MS);
    const others = await tx.query(
      `select 1 from pg_stat_activity where datname = current_database()
         and application_name like 'geoglean %' and application_name <> current_setting('application_name')
         and (not $1 or state <> 'idle' or state_change > now())`,
      [isPooled],
    );
    return others.length > 0;
  });
}

/**
 * Gives the planner fresh statistics after a bulk write, which it would otherwise plan as an empty table. A tenth of the
 * usual sample tells it enough, and keeps readers of the embedded database waiting a tenth as long.
 */
export async function analyse(db: Database, tables: string[], rowsWritten = Infinity): Promise<void> {
  if (rowsWritten < BATCH_ROWS) return;
  for (const table of tables) await db.script(`set local default_statistics_target = 10; analyze ${table}`);
}
