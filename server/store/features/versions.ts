import type { FeatureVersion, RunChange, UnseenFeature } from "../../model/layer/history.ts";
import type { DataRecord } from "../../model/record.ts";
import type { Change, Run, StoredRecord, VersionChange } from "../../model/source/run.ts";
import { asJson, BATCH_ROWS, type Sql } from "../db/database.ts";
import { deleteInBatches, readRows } from "../db/in-batches.ts";
import { PUBLISHED_AT } from "../runs/runs.ts";
import type { KeyRange } from "../runs/staged-records.ts";

/** The last published version of a feature, gone or not, with how the last published run saw it. */
export interface KnownFeature extends StoredRecord {
  id: string;
  fromRun: number;
  gone: boolean;
  url: string;
  firstSeen: string;
  /** Set if it was absent from that run. */
  lastSeen: string | null;
  misses: number;
  /** Set if that run's record differed in volatile fields. */
  latestRecord: DataRecord | null;
}

export interface NewVersion {
  featureId: string;
  change: VersionChange;
  /** The staged record that it is made of. A `gone` version repeats the one before. */
  stagedId?: number;
  pin?: [lon: number, lat: number];
  /** The version that it ends. */
  endsRun?: number;
  firstSeen?: string;
}

export interface Sighting {
  featureId: string;
  lastSeen?: string;
  misses: number;
  record?: DataRecord;
}

/** Undoes what any run wrote without being published, so that publishing can start over. */
export async function dropUnpublished(sql: Sql, sourceId: number): Promise<void> {
  const runs = await runIdsOf(sql, sourceId, "r.id > coalesce(s.published_run_id, 0)");
  if (!runs.length) return;
  await deleteInBatches(sql, "feature_versions", "from_run = any($1)", [runs]);
  await sql.query("update feature_versions set until_run = null where until_run = any($1)", [runs]);
  await deleteInBatches(sql, "sightings", "run_id = any($1)", [runs]);
  await deleteInBatches(sql, "earlier_listings", "source_id = $1 and from_run = any($2)", [sourceId, runs]);
}

/** Asked apart, since the planner would guess at a sub-select's runs, and read every source's versions. */
async function runIdsOf(sql: Sql, sourceId: number, condition: string): Promise<number[]> {
  const text = `select r.id from runs r join sources s on s.id = r.source_id where s.id = $1 and ${condition}`;
  return (await sql.query<{ id: number }>(text, [sourceId])).map(({ id }) => id);
}

/** About how many features a source has had, and never none. Keys are spread evenly, so a few of them tell. */
export async function estimateKnown(sql: Sql, sourceId: number): Promise<number> {
  const [row] = await sql.query<{ count: number }>(
    "select count(*)::int from feature_versions where source_id = $1 and key_hash < '04' and until_run is null",
    [sourceId],
  );
  return 1 + (row?.count ?? 0) * (0x100 / 0x04);
}

export async function readKnown(
  sql: Sql,
  source: { id: number; publishedRunId: number | null },
  range: KeyRange,
): Promise<KnownFeature[]> {
  if (!source.publishedRunId) return [];
  return readRows(
    sql,
    `select v.feature_id as id, from_run as "fromRun", change = 'gone' as gone, key_hash as "keyHash", v.record, query,
       geocoding, url, first_seen as "firstSeen", last_seen as "lastSeen", coalesce(misses, 0) as misses,
       g.record as "latestRecord", shape_facts as shape
     from feature_versions v
     left join lateral (select * from sightings where run_id = $2 and feature_id = v.feature_id limit 1) g on true
     where source_id = $1 and from_run <= $2 and (until_run is null or until_run > $2)
       and key_hash >= $3 and key_hash < $4`,
    "id",
    [source.id, source.publishedRunId, ...range],
  );
}

/** Some of a source's published records, those of the given pages first. */
export async function publishedRecords(
  sql: Sql,
  sourceId: number,
  urls: string[],
  limit: number,
): Promise<DataRecord[]> {
  const rows = await sql.query<{ record: DataRecord }>(
    `select record from run_features where run_id = (select published_run_id from sources where id = $1)
     order by url = any($2) desc, last_seen desc, feature_id limit $3`,
    [sourceId, urls, limit],
  );
  return rows.map(({ record }) => record);
}

export async function writeKeys(sql: Sql, sourceId: number, features: KnownFeature[]): Promise<void> {
  await sql.query(
    `update feature_versions v set key_hash = k."keyHash"
     from json_to_recordset($2) as k (id text, "fromRun" int, "keyHash" text)
     where v.source_id = $1 and v.feature_id = k.id and v.from_run = k."fromRun"`,
    [sourceId, asJson(features.map(({ id, fromRun, keyHash }) => ({ id, fromRun, keyHash })))],
  );
}

/** Writes one batch of a run, unseen until the run is published. */
export async function writeBatch(sql: Sql, run: Run, versions: NewVersion[], sightings: Sighting[]): Promise<void> {
  for (let start = 0; start < versions.length; start += BATCH_ROWS) {
    await writeVersions(sql, run, versions.slice(start, start + BATCH_ROWS));
  }
  if (!sightings.length) return;
  await sql.query(
    `insert into sightings select $1, "featureId", "lastSeen", misses, record
     from json_to_recordset($2) as g ("featureId" text, "lastSeen" timestamptz, misses int, record json)`,
    [run.id, asJson(sightings)],
  );
}

async function writeVersions(sql: Sql, run: Run, versions: NewVersion[]): Promise<void> {
  const ending = versions.filter(({ endsRun }) => endsRun);
  if (ending.length) await sql.query("select end_versions($1, $2, $3)", [run.sourceId, run.id, asJson(ending)]);
  const staged = versions.filter(({ stagedId }) => stagedId);
  if (!staged.length) return;
  await sql.query(
    `insert into feature_versions (source_id, feature_id, from_run, change, key_hash, record, query, geocoding,
       geom, first_seen, url, page_hash, fetched_at, shape, shape_kind, shape_facts)
     select $1, "featureId", $2, change, key_hash, record, query, geocoding, ST_SetSRID(ST_MakePoint(pin[1], pin[2]), 4326),
       coalesce("firstSeen", $4), f.request ->> 'url', f.page_hash, f.fetched_at, s.shape, s.shape_kind, s.shape_facts
     from json_to_recordset($3) as n ("featureId" text, change text, "stagedId" bigint, pin float8[], "firstSeen" timestamptz),
       lateral (select * from staged_records where id = "stagedId" limit 1) s,
       lateral (select * from frontier where id = s.page_id limit 1) f`,
    [run.sourceId, run.id, asJson(staged), run.observedAt],
  );
}

/** Volatile values are kept for the published run alone: they have no history. */
export async function dropOldVolatileValues(sql: Sql, sourceId: number): Promise<void> {
  const runs = await runIdsOf(sql, sourceId, "r.id < s.published_run_id");
  if (runs.length) await deleteInBatches(sql, "sightings", "run_id = any($1) and last_seen is null", [runs]);
}

/** `table` has the columns of a version. */
function versionsIn(table: string): string {
  return `
    select feature_id as "featureId", r.id as "runId", s.name as source, change, ${PUBLISHED_AT} as "publishedAt", record,
      geocoding, url, page_hash as "pageHash", fetched_at as "fetchedAt", e.version as "wrapperVersion",
      exists (select from saved_pages where source_id = s.id and hash = page_hash) as "pageSaved",
      exists (select from document_readings where hash = page_hash) as "isDocument"
    from ${table} v
    join runs r on r.id = v.from_run and r.status = 'published'
    join sources s on s.id = v.source_id
    join extractions e on e.id = r.extraction_id`;
}

/** Oldest first. In an archive, the listings that were never a version come before those that were. */
export async function featureHistory(sql: Sql, layer: string, featureId: string): Promise<FeatureVersion[]> {
  const inTable = (table: string, order: string): Promise<FeatureVersion[]> =>
    sql.query(`${versionsIn(table)} where s.layer = $1 and feature_id = $2 order by ${order}`, [layer, featureId]);
  const earlier = await inTable("(select *, 'added' as change from earlier_listings)", "dated, fetched_at desc");
  return [
    ...earlier.map((listing) => ({ ...listing, isEarlierListing: true as const })),
    ...(await inTable("feature_versions", "r.id")),
  ];
}

/** What a published run added, changed, moved and found gone, by feature id. */
export function runChanges(sql: Sql, runId: number, limit: number, after = "", only?: Change): Promise<RunChange[]> {
  return sql.query(
    `select page.*, (
       select json_build_object('record', record, 'geocoding', geocoding) from feature_versions
       where source_id = (select source_id from runs where id = $1) and feature_id = page."featureId" and until_run = $1
         and page.change in ('changed', 'moved')) as before
     from (${versionsIn("feature_versions")} where v.from_run = $1 and feature_id > $3 and change = coalesce($4, change) and change <> 'redrawn'
       order by feature_id limit $2) page
     order by "featureId"`,
    [runId, limit, after, only ?? null],
  );
}

export function unseenBy(sql: Sql, runId: number, limit: number): Promise<UnseenFeature[]> {
  return sql.query(
    `select feature_id as "featureId", f.record, f.geocoding, f.last_seen as "lastSeen"
     from (select feature_id from sightings where run_id = $1 and last_seen is not null order by 1 limit $2) unseen
     join run_features f using (feature_id) where f.run_id = $1 order by 1`,
    [runId, limit],
  );
}
