import { type BoundingBox, clipPolygon, clipPolyline } from "lineclip";
import simplify from "simplify-js";
import { EXTENT, type TileAddress, type TilePoint } from "./vector-tile.ts";
import type { WorldShape } from "./world-shape.ts";

/** How far past its edge a tile holds a shape, so that the cut is never seen as an outline. */
export const SHAPE_BUFFER = 64;
const CLIP: BoundingBox = [-SHAPE_BUFFER, -SHAPE_BUFFER, EXTENT + SHAPE_BUFFER, EXTENT + SHAPE_BUFFER];
/** A path with no more corners than this is not worth simplifying. */
const FEW_CORNERS = 5;

/** The part of a shape that is in a tile, to within `tolerance` of its units. Nothing thin or short vanishes. */
export function cutShape(shape: WorldShape, { z, x, y }: TileAddress, tolerance: number): TilePoint[][] {
  const scale = 2 ** z * EXTENT;
  const [left, top] = [x * EXTENT, y * EXTENT];
  const isWithin =
    shape.left * scale - left >= CLIP[0] &&
    shape.top * scale - top >= CLIP[1] &&
    shape.right * scale - left <= CLIP[2] &&
    shape.bottom * scale - top <= CLIP[3];
  const paths: TilePoint[][] = [];
  let hasOutline = false;
  for (const { xy, isHole } of shape.paths) {
    const points = inUnits(xy, scale, left, top, tolerance);
    if (!shape.isPolygon) {
      for (const line of isWithin ? [points] : clipPolyline(points, CLIP))
        paths.push(lineOf(simplified(line, tolerance)));
    } else if (!isHole || hasOutline) {
      const ring = ringOf(simplified(isWithin ? points : clipPolygon(points, CLIP), tolerance), isHole);
      if (!isHole) hasOutline = ring !== undefined;
      if (ring) paths.push(ring);
    }
  }
  return paths;
}

/** Corners that fall on the one before are passed over here, so a coast seen from afar costs little. */
function inUnits(xy: number[], scale: number, left: number, top: number, tolerance: number): TilePoint[] {
  const points: TilePoint[] = [];
  let [lastX, lastY] = [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY];
  for (let n = 0; n < xy.length; n += 2) {
    const x = (xy[n] as number) * scale - left;
    const y = (xy[n + 1] as number) * scale - top;
    if (Math.abs(x - lastX) + Math.abs(y - lastY) < tolerance && n < xy.length - 2) continue;
    points.push([x, y]);
    lastX = x;
    lastY = y;
  }
  return points;
}

function simplified(points: TilePoint[], tolerance: number): TilePoint[] {
  const all = points.map(([x, y]) => ({ x, y }));
  const kept: TilePoint[] = [];
  for (const point of all.length > FEW_CORNERS ? simplify(all, tolerance, true) : all) {
    const [x, y, last] = [Math.round(point.x), Math.round(point.y), kept.at(-1)];
    if (last?.[0] !== x || last[1] !== y) kept.push([x, y]);
  }
  return kept;
}

function lineOf(points: TilePoint[]): TilePoint[] {
  const [x, y] = points[0] as TilePoint;
  return points.length > 1 ? points : [...points, [x + 1, y]];
}

/** The standard has an outline run clockwise, and a hole the other way. */
function ringOf(points: TilePoint[], isHole: boolean): TilePoint[] | undefined {
  const area = areaOf(points);
  if (area) return area < 0 === isHole ? points : points.reverse();
  const [first] = points;
  if (!first || isHole) return undefined;
  const reach = ([x, y]: TilePoint): number => Math.hypot(x - first[0], y - first[1]);
  const [x, y] = points.reduce((far, point) => (reach(point) > reach(far) ? point : far));
  // Clipping leaves such a line along the edge, where a polygon only bends around the tile.
  if (points.every((point) => point.some((units) => units === CLIP[0] || units === CLIP[2]))) return undefined;
  const end: TilePoint = [x === first[0] && y === first[1] ? x + 1 : x, y];
  return ringOf([first, end, end[0] === first[0] ? [x + 1, y] : [end[0], y + 1]], false);
}

function areaOf(ring: TilePoint[]): number {
  let sum = 0;
  let last = ring.at(-1) as TilePoint;
  for (const point of ring) {
    sum += last[0] * point[1] - point[0] * last[1];
    last = point;
  }
  return sum;
}
