import type { Layer } from "../../model/layer/layer.ts";
import { shapesGiven } from "../../model/layer/layer-shapes.ts";
import type { FoundShape, GeometryChoice } from "../../model/layer/shape.ts";
import { BATCH_ROWS } from "../db/database.ts";

/** About as many as one statement reads or writes, so that it stays short. */
export const BATCH_CORNERS = 50_000;

/** The columns in which `nextShapeOf` arrives. */
export const NEXT_SHAPE = "wkt text, facts json";

export function nextShapeOf(shape?: FoundShape | null): { wkt?: string; facts?: object } {
  return shape ? { wkt: shape.wkt, facts: { ...shape, wkt: undefined } } : {};
}

/** The shape, its kind and its facts for a row that is geocoded again: its own if it has one, or else the geocoder's. */
export function nextShapeSql(row: string, next: string): string {
  const either = (own: string, found: string): string =>
    `case when ${row}.shape_kind = 'own' then ${row}.${own} else ${found} end`;
  return [
    either("shape", `anticlockwise(mended(ST_GeomFromText(${next}.wkt, 4326)))`),
    either("shape_kind", `${next}.facts ->> 'kind'`),
    either("shape_facts", `${next}.facts`),
  ].join(", ");
}

/** That a row `f` gives its shape in place of its pin. Nothing, where no row of the layer does. */
export function givesShapeSql(layer: Layer, choice?: GeometryChoice): string | undefined {
  const kinds = [...new Set(shapesGiven(layer, choice).map(({ kind }) => `'${kind}'`))];
  return kinds.length ? `f.shape_kind in (${kinds.sort()}) and f.geom is not null` : undefined;
}

/** How many of a layer's features to read at once: fewer where their shapes are large. */
export function batchRowsOf(layer: Layer, choice?: GeometryChoice): number {
  const mostCorners = Math.max(1, ...shapesGiven(layer, choice).map(({ corners, count }) => corners / count));
  return Math.min(Math.ceil(BATCH_CORNERS / mostCorners), BATCH_ROWS);
}
