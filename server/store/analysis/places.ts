import pg from "pg";
import { placeIdOf } from "../../model/analysis/listing.ts";
import type { PlacedVersion, PlaceSummary } from "../../model/analysis/place.ts";
import { type Layer, locationsOf } from "../../model/layer/layer.ts";
import type { Geocoding } from "../../model/town/geocoding.ts";
import type { Sql } from "../db/database.ts";
import { editedSql, featuresSql, textsLiteral } from "../layers/features-sql.ts";
import { isoSql, LISTING_SQL, VERSION_COLUMNS } from "./listings.ts";
import { placedListings } from "./placed-listings.ts";

const IS_EXACT = "geocoding #> '{location,blurMetres}' is null";
const MAY_HAVE_OTHERS = "shape_kind in ('several', 'stretch')";
const AT_PLACE = `(geom is not null and place_id(geocoding) collate "C" = $1 and ${IS_EXACT}
  or ${MAY_HAVE_OTHERS} and other_places(geocoding) @> array[$1::text])`;

/** The newest published versions, of any layer, that were at a place. They come oldest first. */
export async function versionsAt(sql: Sql, layers: Layer[], placeId: string, limit: number): Promise<PlacedVersion[]> {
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
            'placeId', case when next.geom is not null and next.${IS_EXACT} then place_id(next.geocoding) end)
          from feature_versions next join runs ended on ended.id = next.from_run and ended.status = 'published'
          where next.source_id = s.id and next.feature_id = v.feature_id and next.from_run = v.until_run) as next
       from ${editedVersionsSql(layers)} v
       join sources s on s.id = v.source_id
       join runs r on r.id = v.from_run and r.status = 'published'
       order by v.from_run desc limit $2) l`,
    [placeId, limit],
  );
  const placed: PlacedVersion[] = [];
  for (const layer of layers) placed.push(...(await placedListings(sql, layer)));
  const moved = new Set(placed.map(({ id }) => id));
  const isHere = ({ geocoding }: PlacedVersion): boolean =>
    placeIdOf(geocoding) === placeId || locationsOf(geocoding).some((location) => location.placeId === placeId);
  const versions = [...(row?.versions ?? []).filter(({ id }) => !moved.has(id)), ...placed.filter(isHere)];
  // A version that a review made of a listing that was missing had no look of its own.
  return versions.map((version) => ({
    ...version,
    geocoding: seenFrom(placeId, version.geocoding),
    lastSeen: version.lastSeen ?? version.firstSeen,
  }));
}

function editedVersionsSql(layers: Layer[]): string {
  const edited = layers.filter(({ edits }) => edits);
  const of = (names: string[], test: string): string =>
    `(select ${VERSION_COLUMNS}, record from feature_versions where ${AT_PLACE} and change <> 'gone'
      and source_id ${test} (select id from sources where layer = any(${textsLiteral(names)})))`;
  const others = of(
    edited.map(({ name }) => name),
    "not in",
  );
  return `(${[others, ...edited.map((layer) => editedSql(layer, of([layer.name], "in"), VERSION_COLUMNS))].join(" union all ")})`;
}

/** At one of its further properties, a record is that property's. The unit that it names is the first's. */
function seenFrom(placeId: string, geocoding: Geocoding): Geocoding {
  const [first, ...others] = locationsOf(geocoding);
  const location = first?.placeId === placeId ? undefined : others.find((other) => other.placeId === placeId);
  return location && geocoding.status === "matched"
    ? { ...geocoding, location, others: undefined, unit: undefined }
    : geocoding;
}

/** The places on the map now, those where most layers meet first. `words` must all be in the address or a record. */
export async function listPlaces(sql: Sql, layers: Layer[], words: string[], limit: number): Promise<PlaceSummary[]> {
  if (!layers.length) return [];
  const each = layers.map(
    (layer) =>
      `select ${pg.escapeLiteral(layer.name)}::text as layer, record, geocoding, geom, shape_kind from ${featuresSql(layer)} f`,
  );
  return sql.query(
    `with shown as not materialized (${each.join(" union all ")})
     select id, min(address) as address, array_agg(distinct layer) as layers, count(*)::int as listings
     from (
       select place_id(geocoding) as id, geocoding #>> '{location,address}' as address, layer, record
       from shown where geom is not null and ${IS_EXACT}
       union all
       select other ->> 'placeId', other ->> 'address', layer, record
       from shown, json_array_elements(geocoding -> 'others') other
       where ${MAY_HAVE_OTHERS} and other ->> 'placeId' is not null) placed
     group by 1
     having bool_or(not exists (
       select from unnest($1::text[]) as word
       where strpos(lower(address || record::text), lower(word)) = 0))
     order by count(distinct layer) desc, count(*) desc, 1 limit $2`,
    [words, limit],
  );
}
