import type { Sql } from "../db/database.ts";

/** Dates a source's latest run as if it had been made earlier. Only the sample town's history is made this way. */
export async function backdateRun(sql: Sql, runId: number, time: Date): Promise<void> {
  await sql.query(
    `with versions as (
       update feature_versions set first_seen = least(first_seen, $2::timestamptz), fetched_at = case when fetched_at is not null then $2 end
       where from_run = $1),
     pages as (update frontier set fetched_at = $2 where run_id = $1)
     update runs set started_at = $2, observed_at = $2, finished_at = $2 + (finished_at - started_at) where id = $1`,
    [runId, time],
  );
}
