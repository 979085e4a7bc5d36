import { readWorldShapes, type WorldShape } from "../../formats/tiles/world-shape.ts";
import type { Layer } from "../../model/layer/layer.ts";
import type { GeometryChoice } from "../../model/layer/shape.ts";
import type { Sql } from "../db/database.ts";
import { batchRowsOf, givesShapeSql } from "../features/shape-sql.ts";
import { scanLayer } from "./features.ts";
import { featuresSql } from "./features-sql.ts";

/** The lines and polygons that a layer gives, the largest first, so that none is drawn over one that it would hide. */
export async function readShapes(
  sql: Sql,
  layer: Layer,
  choice: GeometryChoice | undefined,
  rowOf: (id: string) => number,
): Promise<WorldShape[]> {
  const shapes: WorldShape[] = [];
  const gives = `filter (where ${givesShapeSql(layer, choice) ?? false} and ST_Dimension(f.shape) > 0)`;
  const list = `json_build_array(string_agg(f.feature_id, ',') ${gives},
    encode(string_agg(ST_AsBinary(ST_Multi(f.shape), 'NDR'), '') ${gives}, 'hex'))`;
  for await (const [ids, wkb] of scanLayer<string | null>(sql, layer, list, [], batchRowsOf(layer, choice))) {
    if (ids && wkb)
      for (const shape of readWorldShapes(Buffer.from(wkb, "hex"), ids.split(",").map(rowOf))) shapes.push(shape);
  }
  const areaOf = (shape: WorldShape): number => (shape.right - shape.left) * (shape.bottom - shape.top);
  return shapes.sort((a, b) => areaOf(b) - areaOf(a));
}

/** The further properties of the features that have several. */
export async function readOtherPins(sql: Sql, layer: Layer): Promise<[id: string, lon: number, lat: number][]> {
  const [row] = await sql.query<{ pins: [string, number, number][] | null }>(
    `select json_agg(json_build_array(f.feature_id, other -> 'lon', other -> 'lat') order by f.feature_id, n) as pins
     from ${featuresSql(layer)} f, json_array_elements(f.geocoding -> 'others') with ordinality as others (other, n)
     where f.shape_kind <> 'lot' and f.geom is not null`,
  );
  return row?.pins ?? [];
}
