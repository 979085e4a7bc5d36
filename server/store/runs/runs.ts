import { NotFoundError } from "../../model/errors.ts";
import type { Contents, Run, RunReport, RunStatus, RunTrigger } from "../../model/source/run.ts";
import { type SourceSettings, withSettingsRead } from "../../model/source/source.ts";
import { asJson, type Sql } from "../db/database.ts";

const RUNS = `
  select r.id, r.source_id as "sourceId", s.name as source, r.status, r.trigger, r.settings,
    r.extraction_id as "extractionId", e.version as "wrapperVersion", r.basis_run_id as "basisRunId",
    (select max(id) from runs where source_id = r.source_id and basis_run_id = r.id and trigger = 'repair')
      as "repairRunId",
    r.reference_revision as "referenceRevision", r.capped, r.approved, r.report, r.started_at as "startedAt",
    r.observed_at as "observedAt", r.finished_at as "finishedAt", r.as_of as "asOf"
  from runs r join sources s on s.id = r.source_id join extractions e on e.id = r.extraction_id`;

export const REFERENCE_REVISION = "(select value #>> '{}' from settings where name = 'referenceRevision')";
/** Of a run `r`. JavaScript's dates stop at milliseconds, and asking as of a run's own time must find that run. */
export const PUBLISHED_AT = "date_trunc('milliseconds', coalesce(r.as_of, r.finished_at))";
const READS_PAGES = "r.trigger not in ('review', 'geocode')";

export interface NewRun {
  sourceId: number;
  trigger: RunTrigger;
  basisRunId?: number;
  /** The source's own, unless a repair is being tried. */
  extractionId?: number;
  /** The source's own, unless an earlier import is being replayed. */
  settings?: SourceSettings;
  asOf?: Date;
}

export async function insertRun(sql: Sql, run: NewRun): Promise<number> {
  const [{ id }] = (await sql.query(
    `insert into runs
       (source_id, extraction_id, settings, trigger, basis_run_id, as_of, observed_at, decided_until, reference_revision)
     select id, coalesce($2, extraction_id), coalesce($5::json, settings), $3, $4, $6::timestamptz,
       coalesce((select observed_at from runs where id = $4), $6, now()),
       (select coalesce(max(revision), 0) from decisions), ${REFERENCE_REVISION}
     from sources where id = $1 returning id`,
    [
      run.sourceId,
      run.extractionId ?? null,
      run.trigger,
      run.basisRunId ?? null,
      run.settings ? asJson(run.settings) : null,
      run.asOf ?? null,
    ],
  )) as [{ id: number }];
  return id;
}

export async function getRun(sql: Sql, id: number): Promise<Run> {
  const [run] = await selectRuns(sql, "r.id = $1", [id]);
  if (!run) throw new NotFoundError(`There is no run ${id}. \`geoglean status SOURCE\` lists a source's runs.`);
  return run;
}

/** Newest first. Only runs that read pages are among them. */
export function listRuns(sql: Sql, sourceId: number, limit: number, statuses?: RunStatus[]): Promise<Run[]> {
  return selectRuns(
    sql,
    `r.source_id = $1 and ${READS_PAGES} and ($3::text[] is null or r.status = any($3)) order by r.id desc limit $2`,
    [sourceId, limit, statuses ?? null],
  );
}

/** Newest first: all but the runs that only carry decisions to the map. */
export function listShownRuns(sql: Sql, sourceId: number, limit: number): Promise<Run[]> {
  return selectRuns(sql, "r.source_id = $1 and r.trigger <> 'review' order by r.id desc limit $2", [sourceId, limit]);
}

export async function activeRun(sql: Sql, sourceId: number): Promise<Run | undefined> {
  return (await selectRuns(sql, "r.source_id = $1 and r.status in ('crawling', 'publishing')", [sourceId]))[0];
}

/**
 * The run that says how the source is: one that is under way, or else the last reading of the latest look at the site.
 * So reading older pages again hides no later failure. A held run outranks all but a later failure.
 */
export async function tellingRun(sql: Sql, sourceId: number): Promise<Run | undefined> {
  const [run] = await selectRuns(
    sql,
    `r.source_id = $1 and r.status <> 'cancelled'
       and (r.status <> 'published' or ${READS_PAGES}) and (r.status <> 'discarded' or r.trigger in ('manual', 'schedule'))
     order by r.status in ('crawling', 'publishing') desc,
       case r.status when 'held' then r.started_at else r.observed_at end desc, r.id desc
     limit 1`,
    [sourceId],
  );
  return run;
}

/** The runs that the town's files, as they now stand, have led to. */
export function geocodeRuns(sql: Sql): Promise<Run[]> {
  return selectRuns(sql, `r.trigger = 'geocode' and r.reference_revision = ${REFERENCE_REVISION} order by s.name`, []);
}

async function selectRuns(sql: Sql, which: string, params: unknown[]): Promise<Run[]> {
  return (await sql.query<Run>(`${RUNS} where ${which}`, params)).map(withSettingsRead);
}

/** The reports of the latest published looks, newest first. One that a person approved is the new normal, and the last. */
export async function normalReports(sql: Sql, sourceId: number, limit: number): Promise<RunReport[]> {
  const rows = await sql.query<{ report: RunReport; approved: boolean }>(
    `select report, approved from runs r where source_id = $1 and status = 'published'
       and (${READS_PAGES} or approved) order by id desc limit $2`,
    [sourceId, limit],
  );
  const approved = rows.findIndex((row) => row.approved);
  return rows.slice(0, approved < 0 ? undefined : approved + 1).map((row) => row.report);
}

export async function markApproved(sql: Sql, runId: number): Promise<void> {
  await sql.query("update runs set approved = true where id = $1", [runId]);
}

export async function setRunSettings(sql: Sql, runId: number, settings: SourceSettings): Promise<void> {
  await sql.query("update runs set settings = $2 where id = $1 and status = 'crawling'", [runId, asJson(settings)]);
}

export async function setReferenceRevision(sql: Sql, runId: number, revision: string | null): Promise<void> {
  await sql.query("update runs set reference_revision = $2 where id = $1", [runId, revision]);
}

/** Active runs with no page left to fetch. */
export async function runsToFinish(sql: Sql, sourceId?: number): Promise<number[]> {
  const rows = await sql.query<{ id: number }>(
    `select id from runs r
     where status in ('crawling', 'publishing') and ($1::int is null or source_id = $1)
       and not exists (select from frontier where run_id = r.id and state = 'pending')`,
    [sourceId ?? null],
  );
  return rows.map((row) => row.id);
}

/** Moves a run on, and says whether it was still where the caller thought. */
export async function moveRun(
  sql: Sql,
  id: number,
  from: RunStatus,
  to: RunStatus,
  report?: RunReport,
): Promise<boolean> {
  const moved = await sql.query(
    `update runs set status = $3, report = coalesce($4, report), approved = approved or ($2 = 'held' and $3 = 'publishing'),
       finished_at = case when $3 = 'publishing' then null when $3 = 'discarded' then finished_at else now() end
     where id = $1 and status = $2 returning id`,
    [id, from, to, report ? asJson(report) : null],
  );
  return moved.length > 0;
}

/** Runs are published in the order of their ids, so one that a decision has overtaken takes a new id. Gives its id. */
export async function moveToFront(tx: Sql, run: Run): Promise<number> {
  const [moved] = await tx.query<{ id: number }>(
    "update runs set id = default where id = $1 and id < (select published_run_id from sources where id = $2) returning id",
    [run.id, run.sourceId],
  );
  if (!moved) return run.id;
  for (const table of ["staged_records", "alerts"]) {
    await tx.query(`update ${table} set run_id = $2 where run_id = $1`, [run.id, moved.id]);
  }
  return moved.id;
}

/** Keeps the run's source from changing runs until the transaction ends. */
export async function lockSource(tx: Sql, sourceId: number): Promise<void> {
  await tx.query("select 1 from sources where id = $1 for no key update", [sourceId]);
}

/** The small step that shows a run's versions to readers. Call it in a transaction. */
export async function markPublished(tx: Sql, run: Run, report: RunReport, contents: Contents): Promise<void> {
  await moveRun(tx, run.id, "publishing", "published", report);
  await tx.query("update runs set contents = $2 where id = $1", [run.id, asJson(contents)]);
  // A repaired wrapper is adopted, unless a person has given the source another since the run that needed it.
  await tx.query(
    `update sources set published_run_id = $2, extraction_id = case
       when $3 = 'repair' and extraction_id = (
         select extraction_id from runs r
         where source_id = $1 and ${READS_PAGES} and trigger <> 'repair' order by id desc limit 1)
       then $4 else extraction_id end
     where id = $1`,
    [run.sourceId, run.id, run.trigger, run.extractionId],
  );
  // A held run that saw the site later than this one did still waits for its answer.
  await tx.query(
    `update runs set status = 'discarded' where source_id = $1 and id < $2 and status = 'held'
       and observed_at <= (select observed_at from runs where id = $2)`,
    [run.sourceId, run.id],
  );
}

/** How many of a source's runs went to its site. */
export async function countVisits(sql: Sql, source: string): Promise<number> {
  const [row] = await sql.query<{ count: number }>(
    "select count(*)::int from runs r join sources s on s.id = r.source_id where s.name = $1 and basis_run_id is null",
    [source],
  );
  return row?.count ?? 0;
}

export async function countPublished(sql: Sql, sourceId: number): Promise<Pick<Contents, "features" | "pinned">> {
  const [row] = await sql.query<{ contents: Contents }>(
    "select contents from runs where id = (select published_run_id from sources where id = $1)",
    [sourceId],
  );
  return { features: row?.contents.features ?? 0, pinned: row?.contents.pinned ?? 0 };
}

export async function setRunExtraction(sql: Sql, id: number, extractionId: number): Promise<void> {
  await sql.query("update runs set extraction_id = $2 where id = $1", [id, extractionId]);
}
