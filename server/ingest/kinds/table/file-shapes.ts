import { type FeatureSet, type RawFeature, textAt } from "../../../formats/read/feature-set.ts";
import { readGeometryCell } from "../../../formats/read/read-geometry-cell.ts";
import { TIDYINGS, type Tidying, tidyShape } from "../../../formats/read/tidy-shape.ts";
import { UsageError } from "../../../model/errors.ts";
import { formOf, mapPositions, type PlainGeometry, pathsOf } from "../../../model/layer/shape.ts";
import { placeFeatures } from "../../../reference/place-features.ts";
import type { Rows } from "./read-rows.ts";

/** One for each row. Left out where no row has a line or a polygon. */
export type FileShapes = (PlainGeometry | undefined)[] | undefined;

const MAX_CORNERS = 500_000;
/** About a tenth of a millimetre. */
const COORDINATE_SCALE = 1e9;
const SAMPLE_ROWS = 1000;
const SHAPE_CELL = /^(srid=\d+;)?(multi)?(linestring|polygon) ?(zm?|m)? ?\(|^\{.*"(Multi)?(LineString|Polygon)"/i;

/** Makes the features' shapes readable, in place, and says what that took. */
export function tidyShapes(features: RawFeature[]): string[] {
  const tidied = new Map<Tidying, Set<RawFeature>>();
  for (const feature of features) {
    if (!feature.geometry || feature.geometry.type === "Point") continue;
    feature.geometry = tidyShape(feature.geometry, (what) =>
      tidied.set(what, (tidied.get(what) ?? new Set()).add(feature)),
    );
  }
  return [...tidied].map(([what, { size }]) => `Shapes ${TIDYINGS[what]}: ${size}.`);
}

/** The lines and polygons of features that have been placed. */
export function shapesOf(file: string, features: RawFeature[]): FileShapes {
  const isShaped = ({ geometry }: RawFeature): boolean => geometry !== null && formOf(geometry) !== "point";
  if (!features.some(isShaped)) return undefined;
  return features.map((feature, at) => {
    if (!isShaped(feature)) return undefined;
    const geometry = feature.geometry as PlainGeometry;
    if (pathsOf(geometry).reduce((sum, { length }) => sum + length, 0) > MAX_CORNERS) {
      throw new UsageError(
        `The shape of record ${at + 1} of ${file} has over ${MAX_CORNERS.toLocaleString("en")} corners, which is the limit. Simplify it, or split it.`,
      );
    }
    return mapPositions(geometry, ([lon = 0, lat = 0]) => [rounded(lon), rounded(lat)]);
  });
}

/** For a table whose points are in other columns than its shapes. */
export async function shapesInColumn({
  file,
  set,
  columns,
  reading,
}: Rows): Promise<{ shapes: FileShapes; notes: string[] }> {
  const sample = set.features.slice(0, SAMPLE_ROWS);
  const column = columns.find((name) => sample.some((feature) => SHAPE_CELL.test(textAt(feature, name))));
  if (!column) return { shapes: undefined, notes: [] };
  const own: FeatureSet = {
    features: set.features.map((one) => ({ geometry: geometryIn(one, column), properties: null })),
  };
  const notes = tidyShapes(own.features);
  try {
    await placeFeatures(file, own, {}, reading.crs);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return { shapes: undefined, notes: [`The shapes in "${column}" are not used. ${error.message}`] };
  }
  const lost = set.features.filter((one, at) => SHAPE_CELL.test(textAt(one, column)) && !own.features[at]?.geometry);
  if (lost.length) notes.push(`Rows whose shape in "${column}" is broken, or far from the others: ${lost.length}.`);
  return { shapes: shapesOf(file, own.features), notes };
}

export function geometryIn(feature: RawFeature, column: string): RawFeature["geometry"] {
  return readGeometryCell(textAt(feature, column));
}

function rounded(degrees: number): number {
  return Math.round(degrees * COORDINATE_SCALE) / COORDINATE_SCALE;
}
