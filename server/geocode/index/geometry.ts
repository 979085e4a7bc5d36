import type CheapRuler from "cheap-ruler";
import type { Geometry } from "geojson";
import { minBy } from "../../lib/collections.ts";

/** Longitude and latitude. */
export type Point = [number, number];
/** West, south, east and north. */
export type Box = [number, number, number, number];
/** Measures in metres at the town's latitude, where flat geometry is exact enough and many times faster than Turf's. */
export type Ruler = CheapRuler;

export function linesOf(geometry: Geometry): Point[][] {
  if (geometry.type === "LineString") return [geometry.coordinates as Point[]];
  return geometry.type === "MultiLineString" ? (geometry.coordinates as Point[][]) : [];
}

/** The rings of each polygon that has any. */
export function polygonsOf(geometry: Geometry): Point[][][] {
  if (geometry.type === "Polygon") return geometry.coordinates.length ? [geometry.coordinates as Point[][]] : [];
  return geometry.type === "MultiPolygon" ? (geometry.coordinates as Point[][][]) : [];
}

/** One line through parts that are stored in any order and either way round. It runs the way that the first does. */
export function joinLines(ruler: Ruler, [first = [], ...others]: Point[][]): Point[] {
  let line = first;
  const left = new Set(others);
  while (left.size) {
    const joins = [...left].flatMap((part) =>
      [part, part.toReversed()].flatMap((way) => [
        { part, head: line, tail: way },
        { part, head: way, tail: line },
      ]),
    );
    const join = minBy(joins, ({ head, tail }) => ruler.distance(head.at(-1) as Point, tail[0] as Point));
    if (!join) break;
    line = join.head.concat(join.tail);
    left.delete(join.part);
  }
  return line;
}

export function emptyBox(): Box {
  return [Infinity, Infinity, -Infinity, -Infinity];
}

export function growBox(box: Box, [lon, lat]: Point): Box {
  if (lon < box[0]) box[0] = lon;
  if (lat < box[1]) box[1] = lat;
  if (lon > box[2]) box[2] = lon;
  if (lat > box[3]) box[3] = lat;
  return box;
}

export function boxOf(points: Point[]): Box {
  return points.reduce(growBox, emptyBox());
}

export function boxesMeet(a: Box, b: Box): boolean {
  return a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];
}

export function metresFromBox(ruler: Ruler, point: Point, box: Box): number {
  const nearest: Point = [Math.min(Math.max(point[0], box[0]), box[2]), Math.min(Math.max(point[1], box[1]), box[3])];
  return ruler.distance(point, nearest);
}

/** A line whose box lies further off than the nearest line so far needs no closer look. */
export function metresFromLines(ruler: Ruler, point: Point, parts: { line: Point[]; box: Box }[]): number {
  let least = Infinity;
  for (const { line, box } of parts) {
    if (metresFromBox(ruler, point, box) < least)
      least = Math.min(least, ruler.distance(point, ruler.pointOnLine(line, point).point));
  }
  return least;
}

export function between(a: Point, b: Point, share: number): Point {
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
}

export function meanOf(points: Point[]): Point {
  let [lon, lat] = [0, 0];
  for (const point of points) {
    lon += point[0];
    lat += point[1];
  }
  return [lon / points.length, lat / points.length];
}

/** Groups things so that each lies within a radius of the first of its group. */
export function groupNearby<T>(ruler: Ruler, items: T[], pointOf: (item: T) => Point, radiusMetres: number): T[][] {
  const groups: T[][] = [];
  for (const item of items) {
    const group = groups.find(([first]) => ruler.distance(pointOf(first as T), pointOf(item)) <= radiusMetres);
    if (group) group.push(item);
    else groups.push([item]);
  }
  return groups;
}

export function lengthOf(ruler: Ruler, parts: { line: Point[] }[]): number {
  return parts.reduce((sum, { line }) => sum + ruler.lineDistance(line), 0);
}
