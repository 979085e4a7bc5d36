import { setTimeout as sleep } from "node:timers/promises";
import type { Database, Sql } from "./database.ts";
import { JOB_SCHEMA } from "./job-schema.ts";

/** The triggers of migration 018 announce their table's name on it. */
const CHANNEL = "geoglean";
/** How often to look for changes where they cannot be heard of. */
export const POLL_MS = 1000;
const OURS = "datname = current_database() and application_name like 'geoglean %'";

interface QueueState {
  name: string;
  running: number;
  waitingSeconds: number | null;
  overdueSeconds: number | null;
  retries: number;
  blockedSeconds: number | null;
}

/** The database, as the job engine needs it. */
export class JobStore {
  readonly schema: string = JOB_SCHEMA;
  readonly #db: Database;
  #watch?: ReturnType<Database["watch"]>;
  #polling?: Promise<void>;
  readonly #closing = new AbortController();

  constructor(db: Database) {
    this.#db = db;
  }

  async executeSql(text: string, values?: unknown[]): Promise<{ rows: unknown[] }> {
    return { rows: await (values?.length ? this.#db.query(text, values) : this.#db.script(text)) };
  }

  async listen(hear: (table?: string) => void): Promise<void> {
    this.#watch ??= this.#db.watch(hear);
    // Through a pooler, the notices would go to whoever had the session next.
    if ((await this.#db.link?.())?.isPooled) this.#polling ??= this.#poll(this.#watch, hear);
    else await this.#watch.script(`listen ${CHANNEL}`);
  }

  /** The snapshot differs once any transaction that wrote has ended, so an idle database costs one small query. */
  async #poll(sql: Sql, hear: () => void): Promise<void> {
    const { signal } = this.#closing;
    for (let last: string | undefined; !signal.aborted; ) {
      // The queues report a lost database themselves.
      const [now] = await sql.query<{ mark: string }>("select pg_current_snapshot()::text as mark").catch(() => []);
      if (now && now.mark !== last) hear();
      last = now?.mark;
      await sleep(POLL_MS, undefined, { signal }).catch(() => {});
    }
  }

  async announce(topic: string): Promise<void> {
    await this.#db.query("select pg_notify($1, $2)", [CHANNEL, topic]);
  }

  /**
   * `idle_in_transaction_session_timeout` would miss a process that froze halfway through a statement or its rows, and
   * would end a backup that is only slow. This does not use the pool, all of which may be waiting for the lock.
   */
  async endFrozen(seconds: number): Promise<void> {
    if (this.#db.kind === "embedded") return;
    await this.#watch?.query(
      `select pg_terminate_backend(pid) from pg_stat_activity
       where ${OURS} and usename = current_user and wait_event_type = 'Client'
         and state_change < now() - make_interval(secs => $1)
         and pid in (select unnest(pg_blocking_pids(pid)) from pg_stat_activity where ${OURS} and wait_event_type = 'Lock')`,
      [seconds],
    );
  }

  states(): Promise<QueueState[]> {
    const longest = (since: string, only: string): string =>
      `max(extract(epoch from now() - ${since})::float8) filter (where ${only} and ${since} <= now())`;
    return this.#db.query(
      `select name, count(*) filter (where state = 'active')::int as running, max(retry_count) as retries,
         ${longest("start_after", "state < 'active'")} as "waitingSeconds",
         ${longest("(heartbeat_on + make_interval(secs => heartbeat_seconds))", "state = 'active'")} as "overdueSeconds",
         (select ${longest("state_change", "wait_event_type = 'Lock'")} from pg_stat_activity where ${OURS})
           as "blockedSeconds"
       from ${JOB_SCHEMA}.job where state <= 'active' group by name`,
    );
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#polling;
    await this.#watch?.close();
  }
}
