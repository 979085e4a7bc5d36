import type { FoundShape } from "../../model/layer/shape.ts";
import type { Contents, RunReport, VersionChange } from "../../model/source/run.ts";
import type { Geocoding } from "../../model/town/geocoding.ts";
import { asJson, type Sql } from "../db/database.ts";
import { REFERENCE_REVISION } from "../runs/runs.ts";
import { NEXT_SHAPE, nextShapeOf, nextShapeSql } from "./shape-sql.ts";

/** A source's published run, and how far its pins follow the decisions and the town's files. */
export interface Pinning {
  id: number;
  runId: number;
  decidedUntil: number;
  referenceRevision: string | null;
  contents: Contents;
  report: RunReport;
}

export interface NewPin {
  id: string;
  fromRun: number;
  change: VersionChange;
  query: string;
  geocoding: Geocoding;
  pin?: [lon: number, lat: number];
  /** The geocoder's. A feature's own is kept. */
  shape?: FoundShape | null;
}

const BEHIND = {
  decisions: "decided_until < (select max(revision) from decisions)",
  // A run that was held for these files has had its turn.
  town: `${REFERENCE_REVISION} is not null and s.reference_revision is distinct from ${REFERENCE_REVISION}
    and not exists (select from runs tried where tried.source_id = s.id and tried.trigger = 'geocode'
      and tried.observed_at = r.observed_at and tried.status <> 'published'
      and tried.reference_revision = ${REFERENCE_REVISION})`,
};

const PINNINGS = `
  select s.id, r.id as "runId", decided_until as "decidedUntil", s.reference_revision as "referenceRevision",
    contents, report
  from sources s join runs r on r.id = s.published_run_id`;

/** Leaves out a source with a run under way, which must be published before any later one. */
export function sourcesBehind(sql: Sql, what: keyof typeof BEHIND, sourceId?: number): Promise<Pinning[]> {
  return sql.query(
    `${PINNINGS} where ($1::int is null or s.id = $1) and ${BEHIND[what]}
       and not exists (select from runs where source_id = s.id and status in ('crawling', 'publishing'))`,
    [sourceId ?? null],
  );
}

export async function pinningOf(sql: Sql, sourceId: number): Promise<Pinning> {
  return (await sql.query<Pinning>(`${PINNINGS} where s.id = $1`, [sourceId]))[0] as Pinning;
}

/** A run that is the source's published one with other pins. Gives its id. */
export async function insertRepin(
  tx: Sql,
  { runId, report, decidedUntil, referenceRevision }: Pinning,
  trigger: "review" | "geocode",
  status: "cancelled" | "held" | "failed",
): Promise<number> {
  const [{ id }] = (await tx.query(
    `insert into runs (source_id, extraction_id, settings, trigger, status, basis_run_id, observed_at, finished_at,
       report, decided_until, reference_revision)
     select source_id, extraction_id, settings, $2, $3, id, observed_at, now(), $4, $5, $6
     from runs where id = $1 returning id`,
    [runId, trigger, status, asJson(report), decidedUntil, referenceRevision],
  )) as [{ id: number }];
  return id;
}

/** Writes some of such a run's pins, unseen. */
export async function writePins(sql: Sql, sourceId: number, runId: number, pins: NewPin[]): Promise<void> {
  await sql.query(
    `with batch as (
         select * from json_to_recordset($3)
           as n (id text, "fromRun" int, change text, query text, geocoding json, pin float8[], ${NEXT_SHAPE})),
       ended as (
         update feature_versions v set until_run = $2 from batch n
         where v.source_id = $1 and v.feature_id = n.id and v.from_run = n."fromRun"
           and v.feature_id = any(array(select id from batch))
         returning v.*, n.change as next_change, n.query as next_query, n.geocoding as next_geocoding, n.pin, n.wkt, n.facts)
       insert into feature_versions
         (source_id, feature_id, from_run, change, key_hash, record, query, geocoding, geom, first_seen, url, page_hash, fetched_at,
          shape, shape_kind, shape_facts)
       select $1, feature_id, $2, next_change, key_hash, record, next_query, next_geocoding,
         ST_SetSRID(ST_MakePoint(pin[1], pin[2]), 4326), first_seen, url, page_hash, fetched_at,
         ${nextShapeSql("ended", "ended")}
       from ended`,
    [sourceId, runId, asJson(pins.map(rowOf))],
  );
}

function rowOf({ id, fromRun, change, query, geocoding, pin, shape }: NewPin): object {
  return { id, fromRun, change, query, geocoding, pin, ...nextShapeOf(shape) };
}

/** Shows them. Call it in a transaction that has locked the source. */
export async function showRepin(tx: Sql, id: number, trigger: "review" | "geocode", after: Pinning): Promise<void> {
  await tx.query(
    "insert into sightings select $2, feature_id, last_seen, misses, record from sightings where run_id = $1",
    [after.runId, id],
  );
  await tx.query(
    `update runs set status = 'published', finished_at = clock_timestamp(), report = $2, contents = $3,
       decided_until = $4, trigger = $5 where id = $1`,
    [id, asJson(after.report), asJson(after.contents), after.decidedUntil, trigger],
  );
  await tx.query("update sources set published_run_id = $2 where id = $1", [after.id, id]);
  await markFollowed(tx, after.id, after.referenceRevision);
  if (trigger === "geocode") await discardHeldPins(tx, after.id);
}

/** Notes the version of the town's files that all a source's pins agree with. With none, they are geocoded again. */
export async function markFollowed(sql: Sql, sourceId: number, revision: string | null): Promise<void> {
  await sql.query("update sources set reference_revision = $2 where id = $1", [sourceId, revision]);
}

/** The pins that were held for other files of the town can no longer be published. */
export async function discardHeldPins(tx: Sql, sourceId: number): Promise<void> {
  await tx.query(
    "update runs set status = 'discarded' where source_id = $1 and status = 'held' and trigger = 'geocode'",
    [sourceId],
  );
}
