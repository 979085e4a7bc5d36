import pg from "pg";
import { BY_HAND, type LayerEdits } from "../../model/layer/edit.ts";
import type { Layer } from "../../model/layer/layer.ts";
import { inLayerSql } from "./column-sql.ts";
import { mergedSql } from "./merged-sql.ts";

const literal = pg.escapeLiteral;

/** Of `run_features`, but for its record. */
const COLUMNS = [
  "run_id",
  "source_id",
  "feature_id",
  "query",
  "geocoding",
  "geom",
  "url",
  "first_seen",
  "last_seen",
  "shape",
  "shape_kind",
];
/** A geocoding's words for where it is. */
const PLACE_NAMES = String.raw`"(address|placeId|parcel)":"(?:[^"\\]|\\.)*"`;

/**
 * A layer's features as its reader gets them, with the columns of `run_features`: edited, and without what is private.
 * Everything that reads a layer selects from this, or goes through it with `scanLayer`.
 */
export function featuresSql(layer: Layer, stored = storedSql(layer)): string {
  if (layer.merged) return mergedSql(layer.merged);
  const rows = [sourcedSql(layer, stored), placedSql(layer, stored)].filter(Boolean);
  return rows.length > 1 ? `(${rows.join(" union all ")})` : (rows[0] as string);
}

/** Those of some stored rows that stand where their source has them. */
export function sourcedSql(layer: Layer, stored = storedSql(layer)): string {
  const moved =
    layer.edits?.hasPlaced && `select feature_id from edits e where ${standsSql(layer)} and geocoding is not null`;
  const rows = moved ? `(select * from ${stored} f where feature_id not in (${moved}))` : stored;
  return withheldSql(layer, editedSql(layer, rows, COLUMNS));
}

/** The records that a person added, or placed by correcting their address. Nothing, where there are none. */
export function placedSql(layer: Layer, stored = storedSql(layer)): string | undefined {
  if (!layer.edits?.hasPlaced) return undefined;
  // An added record is read as the first source's are.
  const rows = `(
    select coalesce(f.run_id, first.run_id) as run_id, coalesce(f.source_id, first.id) as source_id, e.feature_id,
      coalesce(f.record, added.change -> 'values') as record, e.query, e.geocoding, e.geom,
      coalesce(f.url, ${literal(BY_HAND.url)}) as url, coalesce(f.first_seen, added.made_at) as first_seen,
      coalesce(f.last_seen, added.made_at) as last_seen, e.shape, e.shape_kind
    from (select distinct on (feature_id) * from edits e where ${standsSql(layer)} and geocoding is not null
      order by feature_id, id desc) e
    left join lateral (select * from ${stored} f where f.feature_id = e.feature_id limit 1) f on true
    left join (select * from edits e where ${standsSql(layer)} and kind = 'add') added on added.feature_id = e.feature_id
    cross join (select id, ${layer.isLive ? "published_run_id" : (layer.parts[0]?.runId ?? 0)} as run_id from sources
      where name = ${literal(layer.parts[0]?.source ?? "")}) first
    where f.feature_id is not null or added.id is not null)`;
  return withheldSql(layer, editedSql(layer, rows, COLUMNS));
}

/** Rows that have a `feature_id`, a `record` and these columns: with their values edited, and without the hidden ones. */
export function editedSql(layer: Layer, rows: string, columns: string[]): string {
  const { edits } = layer;
  if (!edits) return rows;
  const hidden = [
    edits.hasHidden && `f.feature_id in (select feature_id from edits e where ${standsSql(layer)} and kind = 'hide')`,
    edits.hiding,
  ].filter(Boolean);
  const record = recordSql(layer, edits, joinedSql(layer, edits));
  // A rule reads the record too, and `offset 0` keeps it from being edited again for each reading.
  const edited = edits.hiding
    ? `(select ${columns}, once.record from ${rows} f, lateral (select ${record} as record offset 0) once)`
    : `(select ${columns}, ${record} as record from ${rows} f)`;
  return hidden.length ? `(select * from ${edited} f where (${hidden.join(" or ")}) is not true)` : edited;
}

/** That an edit `e` is one of the layer's, and stands. */
export function standsSql({ name, edits, isLive }: Layer): string {
  const revision = edits?.revision ?? 0;
  const stands = isLive ? "e.undone is null" : `e.id <= ${revision} and (e.undone is null or e.undone > ${revision})`;
  return `e.layer = ${literal(name)} and ${stands}`;
}

export function textsLiteral(texts: string[]): string {
  return `array[${texts.map(literal)}]::text[]`;
}

function storedSql(layer: Layer): string {
  return `(select * from run_features f where ${inLayerSql(layer)})`;
}

/** A record with the cells that its joins give it. They are found by its values as they were corrected. */
function joinedSql(layer: Layer, edits: LayerEdits): string {
  const place = "case when f.geocoding ->> 'status' = 'matched' then f.geocoding #>> '{location,placeId}' end";
  return edits.joins.reduce((record, { id, field }) => {
    const key =
      field === undefined ? place : `join_key((${recordSql(layer, edits, "f.record")}) ->> ${literal(field)})`;
    return `with_cells(${record}, (select cells from join_rows j where j.edit_id = ${id} and j.key = ${key}))`;
  }, "f.record");
}

function recordSql(layer: Layer, { hasValues, merges }: LayerEdits, stored: string): string {
  const values = `from edits e where ${standsSql(layer)} and kind = 'value'`;
  const corrected = `case when f.feature_id in (select feature_id ${values})
    then with_values(${stored}, (select jsonb_object_agg(field, value order by id) ${values} and e.feature_id = f.feature_id))
    else ${stored} end`;
  return merges.reduce(
    (record, [field, spellings]) =>
      `respelt(${record}, ${literal(field)}, ${literal(JSON.stringify(Object.fromEntries(spellings)))}::jsonb)`,
    hasValues ? corrected : stored,
  );
}

/** It is done here, so that no filter, search or order can tell anything of what is private. */
function withheldSql({ grant }: Layer, rows: string): string {
  if (!grant) return rows;
  const replaced: Record<string, string | false> = {
    query: "''::text",
    url: grant.hidesLinks && `case url when ${literal(BY_HAND.url)} then url else '' end`,
    geocoding:
      grant.hidesAddress &&
      `regexp_replace(geocoding::text, ${literal(PLACE_NAMES)}, ${literal('"\\1":""')}, 'g')::json`,
  };
  const columns = COLUMNS.map((name) => (replaced[name] ? `${replaced[name]} as ${name}` : name));
  return `(select ${columns}, only_fields(record, ${textsLiteral(grant.fields)}) as record from ${rows} f)`;
}
