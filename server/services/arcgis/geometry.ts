import { bbox } from "@turf/bbox";
import { booleanPointInPolygon } from "@turf/boolean-point-in-polygon";
import type { BBox, Geometry, Polygon, Position } from "geojson";
import { minBy } from "../../lib/collections.ts";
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

/** A clockwise ring is an outline, and each of the others is a hole in the smallest outline around it. */
function polygonsOf(rings: Position[][]): Position[][][] {
  const outlines = new Set(rings.filter(isClockwise));
  const polygons = [...outlines].map((ring) => ({ rings: [ring], outline: outlineOf(ring) }));
  const islands: Position[][][] = [];
  for (const hole of rings.filter((ring) => !outlines.has(ring))) {
    const around = polygons.filter(({ outline }) =>
      hole.slice(0, 2).every((corner) => booleanPointInPolygon(corner, outline)),
    );
    const nearest = minBy(around, ({ outline }) => outline.bbox[2] - outline.bbox[0]);
    if (nearest) nearest.rings.push(hole);
    else islands.push([hole]);
  }
  return [...polygons.map((polygon) => polygon.rings), ...islands];
}

function outlineOf(ring: Position[]): Polygon & { bbox: BBox } {
  const polygon: Polygon = { type: "Polygon", coordinates: [[...ring, ...ring.slice(0, 1)]] };
  return { ...polygon, bbox: bbox(polygon) };
}

function isClockwise(ring: Position[]): boolean {
  const turn = ring.reduce((sum, [x = 0, y = 0], at) => {
    const [nextX = x, nextY = y] = ring[at + 1] ?? [];
    return sum + (nextX - x) * (nextY + y);
  }, 0);
  return turn > 0;
}
