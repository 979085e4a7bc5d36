import type { Geometry } from "geojson";
import type { Bounds } from "../../model/layer/bounds.ts";
import type { District } from "../../model/layer/layer-filter.ts";
import { asJson, type Sql } from "../db/database.ts";

/** A small picture shows no more. */
const MAX_STREETS = 8000;

/** The streets in a box, the longest first, and some districts, each to within `tolerance` degrees. */
export async function readSketch(
  sql: Sql,
  bounds: Bounds,
  districts: District[],
  tolerance: number,
): Promise<Record<"streets" | "districts", Geometry[]>> {
  const drawn = "coalesce(json_agg(ST_AsGeoJSON(ST_Simplify(geom, $5, true), 6, 0)::json), '[]')";
  const [sketch] = await sql.query<Record<"streets" | "districts", Geometry[]>>(
    `select
       (select ${drawn} from (
          select geom from reference_layers l join reference_entries on layer_id = l.id
          where live and role = 'centrelines' and geom && ST_MakeEnvelope($1, $2, $3, $4, 4326)
          order by ST_Length(geom) desc limit $6) s) as streets,
       (select ${drawn} from json_to_recordset($7) as d ("fileId" int, name text)
          join reference_entries on layer_id = "fileId" and attributes ->> 'name' = d.name) as districts`,
    [...bounds, tolerance, MAX_STREETS, asJson(districts)],
  );
  return sketch as NonNullable<typeof sketch>;
}
