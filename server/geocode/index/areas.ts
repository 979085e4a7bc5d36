import { bbox } from "@turf/bbox";
import { booleanPointInPolygon } from "@turf/boolean-point-in-polygon";
import { pointOnFeature } from "@turf/point-on-feature";
import type { Geometry, MultiPolygon, Polygon } from "geojson";
import { type Box, emptyBox, growBox, type Point, polygonsOf, type Ruler } from "./geometry.ts";

/** A district, a postcode, a phone exchange or a postal town: drawn in a file, or outlined by the doors that name it. */
export class Area {
  readonly label: string;
  readonly box: Box = emptyBox();
  /** The ways in which doors and segments write its name. */
  readonly spellings = new Set<string>();
  readonly #polygons: { polygon: Polygon | MultiPolygon; box: Box }[] = [];
  /** Whether doors give it as their town, which is stricter than a district. */
  isTown = false;

  constructor(label: string) {
    this.label = label;
  }

  add(geometry: Geometry): void {
    if (geometry.type === "Point") {
      growBox(this.box, geometry.coordinates as Point);
      return;
    }
    const box = bbox(geometry) as Box;
    growBox(growBox(this.box, [box[0], box[1]]), [box[2], box[3]]);
    if (geometry.type === "Polygon" || geometry.type === "MultiPolygon")
      this.#polygons.push({ polygon: geometry, box });
  }

  get isEmpty(): boolean {
    return this.box[0] === Infinity;
  }

  get isDrawn(): boolean {
    return this.#polygons.length > 0;
  }

  get outlines(): Point[][] {
    return this.#polygons.flatMap(({ polygon }) => polygonsOf(polygon).flat());
  }

  get middle(): Point {
    const [west, south, east, north] = this.box;
    const first = this.#polygons[0];
    return first ? middleOf(first.polygon) : [(west + east) / 2, (south + north) / 2];
  }

  contains(ruler: Ruler, point: Point): boolean {
    if (!this.isDrawn) return ruler.insideBBox(point, this.box);
    return this.#polygons.some(
      ({ polygon, box }) => ruler.insideBBox(point, box) && booleanPointInPolygon(point, polygon),
    );
  }
}

/** A point that is on the geometry, near its middle. */
export function middleOf(geometry: Geometry): Point {
  return (geometry.type === "Point" ? geometry : pointOnFeature(geometry).geometry).coordinates as Point;
}
