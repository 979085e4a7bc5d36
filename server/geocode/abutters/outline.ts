import { booleanPointInPolygon } from "@turf/boolean-point-in-polygon";
import CheapRuler from "cheap-ruler";
import Flatbush from "flatbush";
import type { Geometry, MultiPolygon } from "geojson";
import { type Box, boxOf, linesOf, type Point, polygonsOf, type Ruler } from "../index/geometry.ts";
import type { Lot } from "../lots/lot-index.ts";

type Edge = [Point, Point];

/** A shape of any kind, ready to be measured from. */
export class Outline {
  readonly #edges: Edge[];
  readonly #tree: Flatbush;
  readonly #areas: MultiPolygon;
  /** One point of each part. */
  readonly #points: Point[];
  /** At its own latitude, since a county's may be a degree from the town's first door. */
  readonly #ruler: Ruler;

  constructor(geometry: Geometry) {
    const parts = partsOf(geometry);
    const paths = parts.flatMap(pathsOf);
    this.#edges = paths.flatMap(edgesOf);
    this.#points = paths.map(([first]) => first as Point);
    this.#areas = { type: "MultiPolygon", coordinates: parts.flatMap(polygonsOf) };
    this.#tree = new Flatbush(this.#edges.length);
    for (const edge of this.#edges) this.#tree.add(...boxOf(edge));
    this.#tree.finish();
    this.#ruler = new CheapRuler((this.#tree.minY + this.#tree.maxY) / 2, "meters");
  }

  /** Boxes that between them hold all that lies within a distance. */
  reach(metres: number): Box[] {
    const boxes = [...this.#edges, ...this.#areas.coordinates.map(([ring = []]) => ring as Point[])].map(boxOf);
    return boxes.map((box) => this.#ruler.bufferBBox(box, metres));
  }

  /** From the nearest point of it to the nearest of a lot: 0 if they touch or overlap, and Infinity beyond the limit. */
  metresTo({ geometry }: Lot, limit = Infinity): number {
    const rings = polygonsOf(geometry).flat();
    const isInside = rings.some(([corner]) => corner && booleanPointInPolygon(corner, this.#areas));
    if (isInside || this.#points.some((point) => booleanPointInPolygon(point, geometry))) return 0;
    return this.metresToLines(rings, limit);
  }

  metresToLines(lines: Point[][], limit: number): number {
    const [first = [0, 0]] = lines[0] ?? [];
    const [nearest = 0] = this.#tree.neighbors(first[0], first[1], 1);
    let least = this.#between([first, first], this.#edges[nearest] as Edge);
    for (const edge of lines.flatMap(edgesOf)) {
      for (const at of this.#tree.search(...this.#ruler.bufferBBox(boxOf(edge), Math.min(least, limit))))
        least = Math.min(least, this.#between(edge, this.#edges[at] as Edge));
    }
    return least <= limit ? least : Infinity;
  }

  #between([a, b]: Edge, [c, d]: Edge): number {
    const side = (p: Point, q: Point, r: Point): number =>
      (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0]);
    if (side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0) return 0;
    const ruler = this.#ruler;
    return Math.min(
      ruler.pointToSegmentDistance(a, c, d),
      ruler.pointToSegmentDistance(b, c, d),
      ruler.pointToSegmentDistance(c, a, b),
      ruler.pointToSegmentDistance(d, a, b),
    );
  }
}

function partsOf(geometry: Geometry): Geometry[] {
  return geometry.type === "GeometryCollection" ? geometry.geometries.flatMap(partsOf) : [geometry];
}

function pathsOf(geometry: Geometry): Point[][] {
  const points =
    geometry.type === "Point" ? [geometry.coordinates] : geometry.type === "MultiPoint" ? geometry.coordinates : [];
  return [...(points as Point[]).map((point) => [point, point]), ...linesOf(geometry), ...polygonsOf(geometry).flat()];
}

function edgesOf(path: Point[]): Edge[] {
  return path.slice(1).map((point, at) => [path[at] as Point, point]);
}
