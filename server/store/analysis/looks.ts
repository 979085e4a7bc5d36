import type { Look } from "../../model/analysis/listing.ts";
import type { Layer } from "../../model/layer/layer.ts";
import type { Sql } from "../db/database.ts";
import { isoSql } from "./listings.ts";

/**
 * Each time that a layer's sources saw their sites, up to the layer's runs, oldest first. A replay or a review makes no
 * new look: it reads an earlier one again, and stands in for it.
 */
export async function listLooks(sql: Sql, { parts }: Layer): Promise<Look[]> {
  const [row] = await sql.query<{ looks: Look[] | null }>(
    `select json_agg(l order by "runId") as looks from (
       select distinct on (r.source_id, r.observed_at) r.id as "runId", s.name as source,
         ${isoSql("r.observed_at")} as "observedAt",
         r.contents as notations, (r.report ->> 'complete')::boolean as complete,
         array(select feature_id from sightings where run_id = r.id and last_seen is not null) as absent
       from runs latest
       join runs r on r.source_id = latest.source_id and r.id <= latest.id and r.status = 'published'
       join sources s on s.id = r.source_id
       where latest.id = any($1) order by r.source_id, r.observed_at, r.id desc) l`,
    [parts.map((part) => part.runId)],
  );
  return row?.looks ?? [];
}

/** The database's clock, by which runs and decisions are dated. */
export async function databaseTime(sql: Sql): Promise<Date> {
  const [row] = await sql.query<{ now: Date }>("select date_trunc('milliseconds', clock_timestamp()) as now");
  return row?.now as Date;
}
