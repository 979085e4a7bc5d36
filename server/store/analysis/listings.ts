import type { ListingVersion } from "../../model/analysis/listing.ts";
import { BY_HAND } from "../../model/layer/edit.ts";
import type { Layer } from "../../model/layer/layer.ts";
import { BATCH_ROWS, type Sql } from "../db/database.ts";
import { editedSql } from "../layers/features-sql.ts";
import { placedListings } from "./placed-listings.ts";

/** The keys of a `ListingVersion`, for a version `v` of a source `s`. */
export const LISTING_SQL = `v.feature_id as id, s.layer, s.name as source, v.record, v.query, v.geocoding, v.url,
  (select hash from saved_pages where source_id = s.id and hash = v.page_hash) as "pageHash",
  ${isoSql("v.fetched_at")} as "fetchedAt", ${isoSql("v.first_seen")} as "firstSeen",
  v.from_run as "fromRun", v.until_run as "untilRun", v.change`;

/** Of `feature_versions`, but for its record. */
export const VERSION_COLUMNS =
  "source_id feature_id from_run until_run change query geocoding geom first_seen url page_hash fetched_at shape_kind".split(
    " ",
  );

export function isoSql(time: string): string {
  return `to_char(${time} at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`;
}

/** What a layer holds. Volatile fields are as they were when each version was made. */
export function readListings(sql: Sql, layer: Layer): Promise<ListingVersion[]> {
  return readVersions(sql, layer, "(v.until_run is null or v.until_run > $2)");
}

/** Every version that a layer has had, up to its runs. */
export function readHistory(sql: Sql, layer: Layer): Promise<ListingVersion[]> {
  return readVersions(sql, layer, "true");
}

async function readVersions(sql: Sql, layer: Layer, condition: string): Promise<ListingVersion[]> {
  const batches: ListingVersion[][] = [];
  for (const { source, runId } of layer.parts) {
    let batch: ListingVersion[] = [];
    do {
      const [row] = await sql.query<{ batch: ListingVersion[] | null }>(
        `select json_agg(l order by id, "fromRun") as batch from (
           select ${LISTING_SQL} from sources s, lateral (
             select * from ${editedSql(layer, "feature_versions", VERSION_COLUMNS)} v
             where source_id = s.id and (feature_id, from_run) > ($3, $4) and from_run <= $2 and change <> 'gone'
               and ${condition}
             order by feature_id, from_run limit ${BATCH_ROWS}) v
           where s.name = $1) l`,
        [source, runId, batch.at(-1)?.id ?? "", batch.at(-1)?.fromRun ?? 0],
      );
      batch = row?.batch ?? [];
      batches.push(batch);
    } while (batch.length === BATCH_ROWS);
  }
  const placed = new Map((await placedListings(sql, layer)).map((listing) => [listing.id, listing]));
  const sourced = batches.flat().map((version) => {
    const { query, geocoding } = placed.get(version.id) ?? version;
    return placed.size ? { ...version, query, geocoding } : version;
  });
  return sourced.concat([...placed.values()].filter(({ url }) => url === BY_HAND.url));
}
