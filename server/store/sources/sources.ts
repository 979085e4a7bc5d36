import { NotFoundError } from "../../model/errors.ts";
import { type SourceSettings, type StoredExtraction, withSettingsRead } from "../../model/source/source.ts";
import { asJson, type Sql } from "../db/database.ts";

export interface Source {
  id: number;
  name: string;
  layer: string;
  settings: SourceSettings;
  extractionId: number;
  publishedRunId: number | null;
  keyRule: string | null;
  keyEpoch: number;
  paused: boolean;
  /** When its schedule was last set or resumed. */
  scheduleSince: Date;
  /** The runs that were due up to this time have been started. */
  scheduledUntil: Date;
}

const SOURCES = `
  select id, name, layer, settings, extraction_id as "extractionId", published_run_id as "publishedRunId",
    key_rule as "keyRule", key_epoch as "keyEpoch", paused, schedule_since as "scheduleSince",
    scheduled_until as "scheduledUntil"
  from sources`;

export async function listSources(sql: Sql): Promise<Source[]> {
  return (await sql.query<Source>(`${SOURCES} order by name`)).map(withSettingsRead);
}

export async function findSource(sql: Sql, name: string): Promise<Source | undefined> {
  return (await sql.query<Source>(`${SOURCES} where name = $1`, [name])).map(withSettingsRead)[0];
}

export async function getSource(sql: Sql, name: string): Promise<Source> {
  const source = await findSource(sql, name);
  if (source) return source;
  const names = (await listSources(sql)).map((other) => other.name);
  const advice = names.length ? `The sources are: ${names.join(", ")}.` : "Add one with `geoglean source add`.";
  throw new NotFoundError(`There is no source named "${name}". ${advice}`);
}

/** Adds a source or replaces its namesake, which keeps its features and history. Call it in a transaction. */
export async function saveSource(tx: Sql, settings: SourceSettings, extraction: unknown): Promise<Source> {
  await tx.query(
    `insert into sources (name, layer, settings) values ($1, $2, $3)
     on conflict (name) do update set layer = excluded.layer, settings = excluded.settings`,
    [settings.name, settings.layer ?? settings.name, asJson(settings)],
  );
  const source = await getSource(tx, settings.name);
  const extractionId = await saveExtraction(tx, source.id, extraction, "given");
  await tx.query("update sources set extraction_id = $2 where id = $1", [source.id, extractionId]);
  return { ...source, extractionId };
}

/** Gives the id of this wrapper or ontology, as a new version unless the source has had it before. */
export async function saveExtraction(
  sql: Sql,
  sourceId: number,
  definition: unknown,
  origin: "given" | "repaired",
): Promise<number> {
  const [{ id }] = (await sql.query(
    `with known as (select id from extractions where source_id = $1 and definition::text = $2::text),
     added as (
       insert into extractions (source_id, version, origin, definition)
       select $1, (select coalesce(max(version), 0) + 1 from extractions where source_id = $1), $3, $2::text::json
       where not exists (select from known) returning id)
     select id from known union all select id from added`,
    [sourceId, asJson(definition), origin],
  )) as [{ id: number }];
  return id;
}

export async function readExtraction(sql: Sql, id: number): Promise<unknown> {
  const [row] = await sql.query<{ definition: unknown }>("select definition from extractions where id = $1", [id]);
  return row?.definition;
}

/** With its features, their history and its saved pages. */
export async function deleteSource(sql: Sql, sourceId: number): Promise<void> {
  await sql.query(
    `with staged as (delete from staged_records where run_id in (select id from runs where source_id = $1)),
     versions as (delete from feature_versions where source_id = $1)
     delete from sources where id = $1`,
    [sourceId],
  );
}

/** Pauses a schedule, or has it count from now: no run is owed for the time before. */
export async function restartSchedule(sql: Sql, sourceId: number, paused: boolean): Promise<void> {
  await sql.query("update sources set paused = $2, schedule_since = $3, scheduled_until = $3 where id = $1", [
    sourceId,
    paused,
    new Date(),
  ]);
}

/** Says whether the caller is the one to start what has fallen due. Of several processes, one is. */
export async function claimDueRun(tx: Sql, source: Source, now: Date): Promise<boolean> {
  const claimed = await tx.query(
    `update sources set scheduled_until = $3
     where id = $1 and date_trunc('milliseconds', scheduled_until) <= $2 and not paused returning id`,
    [source.id, source.scheduledUntil, now],
  );
  return claimed.length > 0;
}

/** A rule of `null` marks the stored keys as being remade. */
export async function setKeyRule(sql: Sql, sourceId: number, rule: string | null, epoch: number): Promise<void> {
  await sql.query("update sources set key_rule = $2, key_epoch = $3 where id = $1", [sourceId, rule, epoch]);
}

export function listExtractions(sql: Sql, sourceId: number): Promise<StoredExtraction[]> {
  return sql.query(
    `select version, origin, e.id = s.extraction_id as current, e.created_at as "createdAt", definition
     from extractions e join sources s on s.id = e.source_id where s.id = $1 order by version`,
    [sourceId],
  );
}

export async function markJoined(sql: Sql, sourceId: number): Promise<void> {
  await sql.query("update sources set joined_at = date_trunc('milliseconds', clock_timestamp()) where id = $1", [
    sourceId,
  ]);
}
