import pg from "pg";
import type { Cause } from "../../model/layer/changes.ts";
import type { Layer } from "../../model/layer/layer.ts";
import type { Sql } from "../db/database.ts";
import { readRows } from "../db/in-batches.ts";
import { scanVersions } from "../features/scan-versions.ts";
import { PUBLISHED_AT } from "../runs/runs.ts";

/** With no id, it bears on every feature. */
export type FoundCause = Cause & { id: string | null };

/** A feature's volatile field that has ever changed. */
export interface VolatileField {
  id: string;
  field: string;
  /** It changed after the earlier run. */
  isChanged: boolean;
  isStillVolatile: boolean;
}

const IDS_PER_READ = 10_000;

/** The versions that a source wrote after one of its runs, up to another. Oldest first. */
export async function versionsBetween(sql: Sql, fromRun: number, toRun: number): Promise<FoundCause[]> {
  const runs = await sql.query<{ id: number; at: Date; isRepin: boolean }>(
    `select id, ${PUBLISHED_AT} as at, trigger in ('review', 'geocode') as "isRepin" from runs r
     where source_id = (select source_id from runs where id = $2) and id > $1 and id <= $2 and status = 'published'`,
    [fromRun, toRun],
  );
  const byId = new Map(runs.map((run) => [run.id, run]));
  const versions = await readRows<{ id: string; run: number; change: Cause["change"] | null }>(
    sql,
    "select feature_id as id, from_run as run, nullif(change, 'redrawn') as change from feature_versions where from_run = any($1)",
    "run",
    [[...byId.keys()]],
  );
  return versions.map(({ id, run, change }) => {
    const { at, isRepin } = byId.get(run) as (typeof runs)[number];
    return { id, at, change: change ?? undefined, why: isRepin || !change ? "geocoded" : "updated" };
  });
}

/** The edits that were made or undone between two states of a layer, but not both. Oldest first. */
export function editsBetween(sql: Sql, earlier: Layer, present: Layer): Promise<FoundCause[]> {
  return sql.query(
    `select feature_id as id, coalesce(field, change ->> 'field') as field,
       case when id > $2 then 'edited' else 'undone' end as why, case when id > $2 then made_at else undone_at end as at
     from edits where layer = $1 and (id > $2 and id <= $3 and coalesce(undone > $3, true) or id <= $2 and undone > $2 and undone <= $3)
     order by at`,
    [present.name, earlier.edits?.revision ?? 0, present.edits?.revision ?? 0],
  );
}

/** The records that people have ever added to a layer. */
export function addedByHand(sql: Sql, layer: string): Promise<{ id: string }[]> {
  return sql.query("select feature_id as id from edits where layer = $1 and kind = 'add'", [layer]);
}

export function volatileFields(sql: Sql, fromRun: number, toRun: number): Promise<VolatileField[]> {
  return readRows(
    sql,
    `select feature_id as id, field, run_id > $1 as "isChanged",
       coalesce((select settings::jsonb -> 'volatile' from runs where id = $2) ? field, false) as "isStillVolatile"
     from volatile_changes where source_id = (select source_id from runs where id = $2)`,
    "id",
    [fromRun, toRun],
  );
}

/** Whether any of these runs has lost its volatile values to a later one. */
export async function hasLostValues(sql: Sql, runs: number[]): Promise<boolean> {
  const found = await sql.query(
    `select 1 from runs r join sources s on s.id = r.source_id where r.id = any($1) and r.id <> s.published_run_id
       and exists (select from volatile_changes where source_id = s.id) limit 1`,
    [runs],
  );
  return found.length > 0;
}

/** Those that a run has on the map, before any edit. */
export async function idsOfRun(sql: Sql, runId: number): Promise<string[]> {
  const batches: string[][] = [];
  for await (const ids of scanVersions<string>(sql, runId, "select json_agg(feature_id) from v", [], IDS_PER_READ))
    batches.push(ids);
  return batches.flat();
}

export function hidesByField({ edits }: Layer, field: string): boolean {
  return Boolean(edits?.hiding?.includes(pg.escapeLiteral(field)));
}

export function hidesByLastSeen({ edits }: Layer): boolean {
  return Boolean(edits?.hiding?.includes("f.last_seen"));
}

/** When a source came into its layer from another, if it did. */
export async function joinedAt(sql: Sql, source: string): Promise<Date | null> {
  const [row] = await sql.query<{ at: Date | null }>("select joined_at as at from sources where name = $1", [source]);
  return row?.at ?? null;
}
