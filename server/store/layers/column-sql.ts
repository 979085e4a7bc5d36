import pg from "pg";
import { UsageError } from "../../model/errors.ts";
import { BY_HAND } from "../../model/layer/edit.ts";
import type { Layer } from "../../model/layer/layer.ts";
import type { LayerColumn, OwnKey } from "../../model/layer/layer-columns.ts";
import { readingOf } from "../../model/source/run.ts";
import { fitsColumn, readingKey } from "../../values/read-value.ts";

const OWN_SQL: Record<OwnKey, string> = {
  geo_status: "f.geocoding ->> 'status'",
  geo_precision: "f.geocoding #>> '{location,precision}'",
  geo_score: "(f.geocoding ->> 'score')::float8",
  geo_address: "f.geocoding #>> '{location,address}'",
  geo_place_id: "case when f.geom is not null then f.geocoding #>> '{location,placeId}' end",
  geo_reason: "f.geocoding ->> 'reason'",
  geo_parcel: `case when f.geom is not null then nullif(concat_ws('; ', f.geocoding #>> '{location,parcel}', ${ofOthers("parcel")}), '') end`,
  geo_others: ofOthers("address"),
  geo_blur_m: "(f.geocoding #>> '{location,blurMetres}')::float8",
  src_name: `case f.url when '${BY_HAND.url}' then '${BY_HAND.source}' else (select name from sources where id = f.source_id) end`,
  src_url: "f.url",
  src_first_seen: "date_trunc('milliseconds', f.first_seen)",
  src_last_seen: "date_trunc('milliseconds', f.last_seen)",
  src_status: "f.facts ->> 'status'",
  src_dropped: "f.facts ->> 'dropped'",
  src_conflicts: "f.facts ->> 'conflicts'",
};
const TYPED_SQL: Record<NonNullable<LayerColumn["reads"]>, (time: string) => string> = {
  number: () => "t.number",
  money: () => "t.number",
  date: (time) => `${time}::date`,
  datetime: (time) => time,
  time: (time) => `${time}::time::text`,
};

/** A column's value for a row `f` of `run_features`. A list or a nested record is JSON text. */
export function columnSql({ key, field, reads, isEnd, added }: LayerColumn, layer: Layer): string {
  if (added) throw new UsageError(`"${key}" comes from where a feature is, and cannot be used here.`);
  if (layer.merged && key === "src_name") return "(f.facts ->> 'sources')";
  if (field === undefined) return `(${OWN_SQL[key as OwnKey]})`;
  const name = pg.escapeLiteral(field);
  if (!reads) return `(f.record ->> ${name})`;
  return `(select ${TYPED_SQL[reads](isEnd ? "t.end_time" : "t.time")} from typed_values t
    where t.text = ${textToTypeSql(name)} and t.reading = ${readingSql(layer, field, reads)})`;
}

/** For a view, which follows the file of that name: what `areaFinder` gives for a row's pin. */
export function areaSql(file: string): string {
  return `(select string_agg(name, '; ' order by first) from (
    select name, min(position) as first from (
      select attributes ->> 'name' as name, position, is_inside, row_number() over (partition by is_inside order by position) as n
      from reference_entries e, lateral (select ST_Contains(e.geom, f.geom) as is_inside) side
      where is_area and ST_Intersects(e.geom, f.geom)
        and layer_id = (select id from reference_layers where live and name = ${pg.escapeLiteral(file)})) touched
    where is_inside or n = 1 group by name) named)`;
}

/** What `textToType` gives. `field` is SQL for the field's name. */
export function textToTypeSql(field: string): string {
  return `coalesce(f.record -> 'typed' ->> ${field}, f.record ->> ${field})`;
}

/** A record's field as JSON, which tells a list from a text. */
export function fieldSql(field: string): string {
  return `(f.record -> ${pg.escapeLiteral(field)})`;
}

/** That `f` belongs to the layer. The ids are written out so that the planner knows how many rows to expect. */
export function inLayerSql({ parts }: Layer): string {
  return parts.length ? `f.run_id in (${parts.map((part) => part.runId)})` : "false";
}

function ofOthers(key: string): string {
  return `(select string_agg(other ->> '${key}', '; ') from json_array_elements(f.geocoding -> 'others') other)`;
}

function readingSql({ parts }: Layer, field: string, reads: NonNullable<LayerColumn["reads"]>): string {
  const keys = parts.map(({ contents }) => {
    const reading = readingOf(contents, field);
    return pg.escapeLiteral(fitsColumn(reading, reads) ? readingKey(reading) : "");
  });
  if (new Set(keys).size < 2) return keys[0] ?? "''";
  const cases = parts.map(
    ({ source }, at) => `when (select id from sources where name = ${pg.escapeLiteral(source)}) then ${keys[at]}`,
  );
  return `case f.source_id ${cases.join(" ")} end`;
}
