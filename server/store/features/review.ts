import pg from "pg";
import type { Layer } from "../../model/layer/layer.ts";
import type { ShapeFacts } from "../../model/layer/shape.ts";
import type { ListingAt } from "../../model/town/decision.ts";
import type { Geocoding, Shape } from "../../model/town/geocoding.ts";
import { asJson, type Sql } from "../db/database.ts";
import { sourcedSql } from "../layers/features-sql.ts";
import { scanVersions } from "./scan-versions.ts";

export interface GeocodedFeature {
  id: string;
  fromRun: number;
  query: string;
  /** With its shape, which a decision keeps for the day when it is undone. */
  geocoding: Geocoding;
  shape: ShapeFacts | null;
}

/** The features without a pin that write their address in one way. */
export interface UnpinnedText {
  query: string;
  count: number;
  layers: string[];
  geocoding: Geocoding;
}

/** The features of a run that a decision could touch: those with no pin, a decided one, or one of the texts. */
export async function* featuresToDecide(sql: Sql, runId: number, texts: string[]): AsyncGenerator<GeocodedFeature[]> {
  const batches = scanVersions<GeocodedFeature & { found: Shape | null }>(
    sql,
    runId,
    `select json_agg(json_build_object('id', feature_id, 'fromRun', from_run, 'query', query, 'geocoding', geocoding,
       'shape', shape_facts, 'found', case when shape_kind <> 'own' then
         json_build_object('kind', shape_kind, 'geometry', ST_AsGeoJSON(shape, 9, 0)::json) end))
     from v where geom is null or query ilike any($1) or geocoding::text like '%"decision":%'`,
    [texts.map((text) => `%${text}%`)],
  );
  for await (const batch of batches) {
    yield batch.map(({ found, ...one }) => (found ? { ...one, geocoding: { ...one.geocoding, shape: found } } : one));
  }
}

export async function markDecided(sql: Sql, runId: number, revision: number): Promise<void> {
  await sql.query("update runs set decided_until = greatest(decided_until, $2) where id = $1", [runId, revision]);
}

export function unpinnedTexts(sql: Sql, layers: Layer[]): Promise<UnpinnedText[]> {
  return sql.query(
    `select query, count(*)::int, array_agg(distinct layer) as layers, min(geocoding::text)::json as geocoding
     from ${decidableSql(layers)} f where geom is null group by query order by count(*) desc, query`,
  );
}

export function listingsAt(sql: Sql, layers: Layer[], queries: string[], limit: number): Promise<ListingAt[]> {
  return sql.query(
    `select feature_id as id, layer, query, record, geocoding, url from ${decidableSql(layers)} f
     where query = any(array(select json_array_elements_text($1))) order by geom is not null, layer, feature_id limit $2`,
    [asJson(queries), limit],
  );
}

/** A decision reaches no record that is hidden, or that an edit has placed. */
function decidableSql(layers: Layer[]): string {
  const each = [{ name: "", parts: [] }, ...layers].map(
    (layer) =>
      `select ${pg.escapeLiteral(layer.name)}::text as layer, feature_id, query, record, geocoding, geom, url from ${sourcedSql(layer)} f`,
  );
  return `(${each.join(" union all ")})`;
}
