import CheapRuler from "cheap-ruler";
import type { ReferenceLayer } from "../../../model/town/reference.ts";
import { linesOf, type Point } from "../geometry.ts";

const CELL_METRES = 200;
/** A park or a pond in a town is no wider than twice this. */
const REACH_CELLS = 10;

/** Tells whether a point lies among a town's doors and streets: beside one, or with some on every side. */
export function footprintOf(layers: Pick<ReferenceLayer, "entries">[], latitude: number): (point: Point) => boolean {
  const [width, height] = new CheapRuler(latitude, "meters").offset([0, 0], CELL_METRES, CELL_METRES);
  const cellOf = ([lon, lat]: Point, east = 0, north = 0): number =>
    (Math.floor(lon / width) + east) * 2 ** 18 + Math.floor(lat / height) + north;
  const cells = new Set<number>();
  for (const { entries } of layers) {
    for (const { geometry } of entries) {
      if (geometry.type === "Point") cells.add(cellOf(geometry.coordinates as Point));
      else for (const point of linesOf(geometry).flat()) cells.add(cellOf(point));
    }
  }
  const steps = Array.from({ length: REACH_CELLS }, (_, step) => step + 1);
  const hasAnyTo = (point: Point, east: number, north: number): boolean =>
    steps.some((x) => steps.some((y) => cells.has(cellOf(point, x * east, y * north))));
  return (point) =>
    cells.has(cellOf(point)) || [-1, 1].every((east) => [-1, 1].every((north) => hasAnyTo(point, east, north)));
}
