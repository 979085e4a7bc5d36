import type { LayerPart } from "../../model/layer/layer.ts";
import type { Sql } from "../db/database.ts";
import { PART } from "../layers/layers.ts";
import { PUBLISHED_AT } from "../runs/runs.ts";

/** A published run of a source that a layer has or had. */
export interface PastRun {
  runId: number;
  /** Tells one stay of a source in the layer from the others. */
  stay: string;
  publishedAt: Date;
  /** Later than that for a past file. */
  loadedAt: Date;
  joinedAt: Date | null;
  leftAt: Date | null;
}

export interface PastPart extends LayerPart {
  /** Set where its source has left the layer. */
  departure?: { id: number; leftAt: Date; wasMoved: boolean };
}

export const LOADED_AT = "date_trunc('milliseconds', r.finished_at)";

const DEPARTED_RUNS = `departures d, json_to_recordset(d.runs) as p (source text, "runId" int, "observedAt" timestamptz,
  "publishedAt" timestamptz, "loadedAt" timestamptz, contents json, "locatedBy" json)`;

/** In the order in which each source published them. */
export function pastRuns(sql: Sql, layer: string): Promise<PastRun[]> {
  return sql.query(
    `select r.id as "runId", 'source ' || s.id as stay, ${PUBLISHED_AT} as "publishedAt", ${LOADED_AT} as "loadedAt",
       joined_at as "joinedAt", null::timestamptz as "leftAt"
     from sources s join runs r on r.source_id = s.id where layer = $1 and status = 'published'
     union all
     select "runId", 'departure ' || d.id, "publishedAt", "loadedAt", joined_at, left_at from ${DEPARTED_RUNS} where layer = $1
     order by 1`,
    [layer],
  );
}

/** Those of some runs that were ever the layer's, in a layer's order. A source that has come back has not left. */
export async function pastParts(sql: Sql, layer: string, runs: number[]): Promise<PastPart[]> {
  const rows = await sql.query<LayerPart & { id: number | null; leftAt: Date; wasMoved: boolean }>(
    `select * from (
       select distinct on ("runId") * from (
         select ${PART}, null::int as id, null::timestamptz as "leftAt", null::boolean as "wasMoved"
         from sources s join runs r on r.source_id = s.id where layer = $1 and r.id = any($2)
         union all
         select source, "runId", "observedAt", "publishedAt", contents, "locatedBy"::jsonb, id, left_at, was_moved
         from ${DEPARTED_RUNS} where layer = $1 and "runId" = any($2)) found
       order by "runId", id desc nulls first) parts
     order by source`,
    [layer, runs],
  );
  return rows.map(({ id, leftAt, wasMoved, ...part }) =>
    id ? { ...part, departure: { id, leftAt, wasMoved } } : part,
  );
}

/** The sets of areas that the town was given only after a time. */
export function areaSetsSince(sql: Sql, time: Date): Promise<{ id: number }[]> {
  return sql.query("select id from area_sets where since > $1", [time]);
}

/** The last time that a set of areas came or went. */
export async function areasChangedAt(sql: Sql): Promise<Date | null> {
  const text = "select max(greatest(since, until)) as at from area_sets where role = 'areas'";
  return (await sql.query<{ at: Date | null }>(text))[0]?.at ?? null;
}
