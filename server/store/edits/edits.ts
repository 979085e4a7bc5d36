import { NotFoundError } from "../../model/errors.ts";
import type { Edit, EditChange } from "../../model/layer/edit.ts";
import { pinOf } from "../../model/layer/layer.ts";
import type { Condition } from "../../model/layer/layer-filter.ts";
import type { DataRecord, FieldValue } from "../../model/record.ts";
import type { FoundRecord } from "../../model/source/run.ts";
import { asJson, type Sql } from "../db/database.ts";

export interface NewEdit {
  change: Edit["change"];
  featureId?: string;
  field?: string;
  value?: string;
  sourceId?: number;
  sourceValue?: FieldValue;
  conditions?: Condition[];
  placed?: Pick<FoundRecord, "query" | "geocoding" | "shape">;
}

export interface EditQuery {
  id?: number;
  feature?: string;
  /** Only those that are flagged, or that stand. */
  only?: "flagged" | "standing";
  kind?: EditChange["kind"];
  limit: number;
  offset?: number;
}

/** Call it, and `markUndone`, within `changingLayers`: revisions must appear in their order. Gives its id. */
export async function insertEdit(tx: Sql, layer: string, edit: NewEdit, actor: string): Promise<number> {
  const { change, featureId, field, value, sourceId, sourceValue, conditions, placed } = edit;
  const jsonOf = (given: unknown): string | null => (given === undefined ? null : asJson(given));
  const [lon = null, lat = null] = (placed && pinOf(placed.geocoding)) ?? [];
  const [{ id }] = (await tx.query(
    `insert into edits (layer, kind, change, feature_id, field, value, source_id, source_value, conditions, query, geocoding,
       geom, shape, shape_kind, made_by)
     values ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, ST_SetSRID(ST_MakePoint($12, $13), 4326),
       anticlockwise(mended(ST_GeomFromText($14::text, 4326))), $15, $16) returning id`,
    [
      ...[layer, change.kind, asJson(change), featureId ?? null, field ?? null, value ?? null, sourceId ?? null],
      ...[jsonOf(sourceValue), jsonOf(conditions), placed?.query ?? null, jsonOf(placed?.geocoding), lon, lat],
      ...[placed?.shape?.wkt ?? null, placed?.shape?.kind ?? null, actor],
    ],
  )) as [{ id: number }];
  return id;
}

export async function markMadeTogether(tx: Sql, ids: number[]): Promise<void> {
  await tx.query("update edits set made_with = $2 where id = any($1)", [ids, ids[0]]);
}

/** An edit's id, and those of the others that were made on the same merged row with it. */
export async function madeTogetherWith(sql: Sql, id: number): Promise<number[]> {
  const others = await sql.query<{ id: number }>(
    "select other.id from edits e join edits other using (layer, made_with) where e.id = $1 and other.id <> $1",
    [id],
  );
  return [id, ...others.map((other) => other.id)];
}

export async function markUndone(tx: Sql, id: number, actor: string): Promise<void> {
  await tx.query(
    `update edits set undone = nextval('edit_revisions'), undone_by = $2,
       undone_at = date_trunc('milliseconds', clock_timestamp()) where id = $1 and undone is null`,
    [id, actor],
  );
}

/** Newest first, with how many there are in all. */
export async function listEdits(sql: Sql, layer: string, query: EditQuery): Promise<{ total: number; edits: Edit[] }> {
  const { id, feature, only, kind, limit, offset = 0 } = query;
  const rows = await sql.query<Edit & { total: number }>(
    `select *, count(*) over ()::int as total from (
       select e.id, change, e.feature_id as "featureId", e.geocoding is not null as "hasPlaced", made_by as "madeBy",
         made_at as "madeAt", undone_by as "undoneBy", undone_at as "undoneAt", source_value as "sourceThen",
         f.record -> e.field as "sourceNow",
         (select left(value, 100) from json_each_text(coalesce(f.record, change -> 'values')) limit 1) as title,
         (kind = 'value' and undone is null and f.record is not null
           and (f.record -> e.field)::jsonb is distinct from source_value::jsonb and coalesce(f.record ->> e.field, '') <> e.value
           and not exists (select from edits later where (later.layer, later.kind, later.feature_id, later.field)
             = (e.layer, e.kind, e.feature_id, e.field) and later.id > e.id and later.undone is null)) as "isFlagged"
       from edits e left join lateral (
         select record from run_features where run_id = (select published_run_id from sources where id = e.source_id)
           and source_id = e.source_id and feature_id = e.feature_id limit 1) f on true
       where layer = $1 and e.id = coalesce($2, e.id) and ($3::text is null or e.feature_id = $3)
         and ($4::text is null or undone is null) and kind = coalesce($7, kind)) listed
     where "isFlagged" or $4 is distinct from 'flagged' order by id desc limit $5 offset $6`,
    [layer, id ?? null, feature ?? null, only ?? null, limit, offset, kind ?? null],
  );
  return { total: rows[0]?.total ?? 0, edits: rows.map(({ total: _, ...edit }) => edit) };
}

export async function getEdit(sql: Sql, layer: string, id: number): Promise<Edit> {
  const [edit] = (await listEdits(sql, layer, { id, limit: 1 })).edits;
  if (!edit) throw new NotFoundError(`${layer} has no edit ${id}.`);
  return edit;
}

/** A feature's record as its source has it. Nothing, for one that a person added. */
export async function sourceRecordOf(
  sql: Sql,
  runId: number,
  featureId: string,
): Promise<{ sourceId: number; record: DataRecord } | undefined> {
  const [row] = await sql.query<{ sourceId: number; record: DataRecord }>(
    `select source_id as "sourceId", record from run_features where run_id = $1 and feature_id = $2`,
    [runId, featureId],
  );
  return row;
}

/** The texts that edits have put in a field of a run's layer. */
export async function editedTexts(sql: Sql, runId: number, field: string, fromId = 0): Promise<string[]> {
  const rows = await sql.query<{ text: string | null }>(
    `select distinct case when field = $2 then value else change -> 'values' ->> $2 end as text from edits
     where layer = (select layer from sources where id = (select source_id from runs where id = $1)) and id >= $3`,
    [runId, field, fromId],
  );
  return rows.flatMap(({ text }) => text || []);
}
