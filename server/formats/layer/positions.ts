import type { LayerFeature } from "../../model/layer/layer.ts";
import { mapPositions, type PlainGeometry, pathsOf } from "../../model/layer/shape.ts";
import { projectPins } from "./projections.ts";
import { coordinatesOf, geometryOf, type LayerExport } from "./values.ts";
import { wktOf } from "./wkt.ts";

/** The columns that place a row of a plain table. */
export interface PositionColumns {
  names: string[];
  cellsOf(batch: LayerFeature[]): Promise<(string | number | null)[][]>;
}

export const WKT = "wkt";

/** The pin as `longitude` and `latitude`, and as `x` and `y` in another system. Where there are shapes, `wkt` follows. */
export function positionColumns({ crs, hasShapes }: LayerExport): PositionColumns {
  return {
    names: ["longitude", "latitude", ...(crs ? ["x", "y"] : []), ...(hasShapes ? [WKT] : [])],
    async cellsOf(batch): Promise<(string | number | null)[][]> {
      const pins = batch.map(coordinatesOf);
      const positions = crs ? [pins, await projectPins(pins, crs)] : [pins];
      const texts = hasShapes ? await wktsOf(batch.map(geometryOf), crs) : undefined;
      return batch.map((_, n) => [
        ...positions.flatMap((all) => all[n] ?? [null, null]),
        ...(texts ? [texts[n] ?? null] : []),
      ]);
    },
  };
}

/** Geometries as well-known text, in a coordinate system if one is named. */
export async function wktsOf(
  geometries: (PlainGeometry | null | undefined)[],
  crs?: string,
): Promise<(string | undefined)[]> {
  if (!crs) return geometries.map((geometry) => (geometry ? wktOf(geometry) : undefined));
  const moved = await projectPins(
    geometries.flatMap((geometry) => (geometry ? pathsOf(geometry).flat() : [])),
    crs,
  );
  let next = 0;
  return geometries.map((geometry) =>
    geometry ? wktOf(mapPositions(geometry, () => moved[next++] as number[])) : undefined,
  );
}
