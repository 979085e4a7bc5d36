import type { Sql } from "../db/database.ts";

const BATCH_DOORS = 20_000;

export type DoorPoint = [lon: number, lat: number, number: string | null];

/** Only what it takes to draw each door, a batch at a time. A parcel or a building is drawn at the middle of its box. */
export async function* doorPoints(sql: Sql): AsyncIterable<DoorPoint[]> {
  const layers = await sql.query<{ id: number; count: number }>(
    "select id, entry_count as count from reference_layers where live and role in ('doors', 'parcels', 'owners')",
  );
  for (const { id, count } of layers) {
    for (let start = 0; start < count; start += BATCH_DOORS) {
      const [batch] = await sql.query<{ doors: DoorPoint[] | null }>(
        `select json_agg(json_build_array(
           (ST_XMin(geom) + ST_XMax(geom)) / 2, (ST_YMin(geom) + ST_YMax(geom)) / 2, attributes ->> 'number')) as doors
         from reference_entries where layer_id = $1 and position >= $2 and position < $3 and not ST_IsEmpty(geom)
           and attributes ->> 'number' is not null`,
        [id, start, start + BATCH_DOORS],
      );
      yield batch?.doors ?? [];
    }
  }
}
