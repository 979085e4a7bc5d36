import type { PlacedVersion, PlaceSummary } from "../../model/analysis/place.ts";
import type { Sql } from "../db/database.ts";
import { isoSql, LISTING_SQL } from "./listings.ts";

const AT_PLACE = `geom is not null and place_id(geocoding) collate "C"`;

/** The newest published versions, of any layer, that were at a place. They come oldest first. */
export async function versionsAt(sql: Sql, placeId: string, limit: number): Promise<PlacedVersion[]> {
  const [row] = await sql.query<{ versions: PlacedVersion[] | null }>(
    `select json_agg(l order by "fromRun", id) as versions from (
       select ${LISTING_SQL}, ${isoSql("r.observed_at")} as "observedAt",
         v.until_run is null or v.until_run > s.published_run_id as current,
         (select ${isoSql("seen.observed_at")} from runs seen
          where seen.source_id = s.id and seen.status = 'published' and seen.id >= v.from_run
            and (v.until_run is null or seen.id < v.until_run)
            and not exists (
              select from sightings where run_id = seen.id and feature_id = v.feature_id and last_seen is not null)
          order by seen.id desc limit 1) as "lastSeen",
         (select json_build_object('at', ${isoSql("ended.observed_at")}, 'gone', next.change = 'gone',
            'address', case when next.geom is not null then next.geocoding #>> '{location,address}' end,
            'placeId', case when next.geom is not null then place_id(next.geocoding) end)
          from feature_versions next join runs ended on ended.id = next.from_run and ended.status = 'published'
          where next.source_id = s.id and next.feature_id = v.feature_id and next.from_run = v.until_run) as next
       from (select * from feature_versions where ${AT_PLACE} = $1 and change <> 'gone') v
       join sources s on s.id = v.source_id
       join runs r on r.id = v.from_run and r.status = 'published'
       order by v.from_run desc limit $2) l`,
    [placeId, limit],
  );
  // A version that a review made of a listing that was missing had no look of its own.
  return (row?.versions ?? []).map((version) => ({ ...version, lastSeen: version.lastSeen ?? version.firstSeen }));
}

/** The places on the map now, those where most layers meet first. `words` must all be in the address or a record. */
export function listPlaces(sql: Sql, words: string[], limit: number): Promise<PlaceSummary[]> {
  return sql.query(
    `select place_id(geocoding) as id, min(geocoding #>> '{location,address}') as address,
       array_agg(distinct layer) as layers, count(*)::int as listings
     from features where geom is not null group by 1
     having bool_or(not exists (
       select from unnest($1::text[]) as word
       where strpos(lower((geocoding #>> '{location,address}') || record::text), lower(word)) = 0))
     order by count(distinct layer) desc, count(*) desc, 1 limit $2`,
    [words, limit],
  );
}
