import type { Geometry, Position } from "geojson";
import { type Loose, pointAt } from "../service.ts";

/** From here up, a `wkid` is Esri's own and not EPSG's. */
const FIRST_ESRI_CODE = 32_768;

export function geometryOf(shape: Loose): Geometry | null {
  if (shape?.points?.length) return { type: "MultiPoint", coordinates: shape.points };
  if (shape?.paths?.length) return { type: "MultiLineString", coordinates: shape.paths };
  if (shape?.rings?.length) return { type: "MultiPolygon", coordinates: polygonsOf(shape.rings) };
  return pointAt(shape?.x, shape?.y);
}

/** Nothing, for longitude and latitude. */
export function crsOf(reference: Loose): string | undefined {
  const code = reference?.latestWkid ?? reference?.wkid;
  if (!code) return reference?.wkt;
  if (code === 4326) return undefined;
  return code === 102_100 ? "EPSG:3857" : `${code < FIRST_ESRI_CODE ? "EPSG" : "ESRI"}:${code}`;
}

/** A clockwise ring is an outline, and the others are its holes. */
function polygonsOf(rings: Position[][]): Position[][][] {
  const polygons: Position[][][] = [];
  for (const ring of rings) {
    const turn = ring.reduce((sum, [x = 0, y = 0], at) => {
      const [nextX = x, nextY = y] = ring[at + 1] ?? [];
      return sum + (nextX - x) * (nextY + y);
    }, 0);
    if (turn > 0 || !polygons.length) polygons.push([]);
    polygons.at(-1)?.push(ring);
  }
  return polygons;
}
