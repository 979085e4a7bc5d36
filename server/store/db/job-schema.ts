import { createRequire } from "node:module";
import type { Sql } from "./database.ts";

/** Not `pgboss`, which may be the town's own, and which a migration drops. */
export const JOB_SCHEMA = "geoglean_jobs";

/** The SQLSTATE of a write by a worker whose job has been taken over. */
export const TAKEN_OVER = "GG001";

const BOSS: { version: string } = createRequire(import.meta.url)("pg-boss/package.json");

export const JOB_SCHEMA_VERSION: string = `pg-boss-${BOSS.version}`;

// The lock keeps a takeover waiting until what has been written is committed. A mere reader needs none.
const HOLD_JOB = `
  create function ${JOB_SCHEMA}.hold_job(job_id uuid, attempt integer) returns boolean language plpgsql as $$
  begin
    if pg_current_xact_id_if_assigned() is null then
      perform from ${JOB_SCHEMA}.job where id = job_id and retry_count = attempt and state = 'active';
    else
      perform from ${JOB_SCHEMA}.job where id = job_id and retry_count = attempt and state = 'active' for key share;
    end if;
    if not found then raise exception 'taken over' using errcode = '${TAKEN_OVER}'; end if;
    return true;
  end $$;
  create index on ${JOB_SCHEMA}.job (id)`;

/** Jobs are made from our own tables, so those of another release are dropped, not migrated. Call it in a transaction. */
export async function installJobSchema(tx: Sql): Promise<void> {
  const [found] = await tx.query<{ version: string | null }>(
    "select obj_description(to_regnamespace($1), 'pg_namespace') as version",
    [JOB_SCHEMA],
  );
  if (found?.version !== JOB_SCHEMA_VERSION) await tx.script(await jobSchemaSql());
}

export async function jobSchemaSql(): Promise<string> {
  const plans = (await import("pg-boss")).getConstructionPlans(JOB_SCHEMA);
  return `drop schema if exists ${JOB_SCHEMA} cascade;
    ${plans.replace(/^\s*(BEGIN|COMMIT);$/gm, "")}
    ${HOLD_JOB};
    comment on schema ${JOB_SCHEMA} is '${JOB_SCHEMA_VERSION}'`;
}
