import type { ListingAt } from "../../model/town/decision.ts";
import type { Geocoding } from "../../model/town/geocoding.ts";
import { asJson, BATCH_ROWS, type Sql } from "../db/database.ts";

export interface GeocodedFeature {
  id: string;
  fromRun: number;
  query: string;
  geocoding: Geocoding;
}

/** The features without a pin that write their address in one way. */
export interface UnpinnedText {
  query: string;
  count: number;
  layers: string[];
  geocoding: Geocoding;
}

const PUBLISHED = `
  sources s join feature_versions v on v.source_id = s.id and v.from_run <= s.published_run_id
    and (v.until_run is null or v.until_run > s.published_run_id) and v.change <> 'gone'`;

/** A batch of the features that a decision could touch: those with no pin, a decided one, or one of the texts. */
export function featuresToDecide(sql: Sql, sourceId: number, texts: string[], after = ""): Promise<GeocodedFeature[]> {
  return sql.query(
    `select feature_id as id, from_run as "fromRun", query, geocoding from ${PUBLISHED}
     where s.id = $1 and feature_id > $3
       and (geom is null or query ilike any($2) or geocoding::text like '%"decision":%')
     order by feature_id limit $4`,
    [sourceId, texts.map((text) => `%${text}%`), after, BATCH_ROWS],
  );
}

export async function markDecided(sql: Sql, runId: number, revision: number): Promise<void> {
  await sql.query("update runs set decided_until = greatest(decided_until, $2) where id = $1", [runId, revision]);
}

export function unpinnedTexts(sql: Sql, layer?: string): Promise<UnpinnedText[]> {
  return sql.query(
    `select query, count(*)::int, array_agg(distinct layer) as layers, min(geocoding::text)::json as geocoding
     from ${PUBLISHED} where geom is null and ($1::text is null or layer = $1) group by query order by count(*) desc, query`,
    [layer ?? null],
  );
}

export function listingsAt(sql: Sql, queries: string[], limit: number): Promise<ListingAt[]> {
  return sql.query(
    `select feature_id as id, layer, query, record, geocoding, url from ${PUBLISHED}
     where query = any(array(select json_array_elements_text($1))) order by geom is not null, layer, feature_id limit $2`,
    [asJson(queries), limit],
  );
}
