import type { Gazetteer } from "../index/gazetteer.ts";
import { boxOf, type Point, type Ruler } from "../index/geometry.ts";
import type { Segment, Street } from "../index/street.ts";
import { type Door, stretchesOf } from "../index/stretches.ts";

/** The last door of a street may be this far from the street that it runs into. */
const REACH_METRES = 100;
/** Doors closer together than this do not show which way the street runs. */
const MIN_STEP_METRES = 40;
const MAX_STEP_METRES = 600;

/** A street's centrelines or, with none, a line along each side's doors that runs on a little at both ends. */
export function linesAlong(street: Street, gazetteer: Gazetteer): Segment[] {
  if (street.segments.length) return street.segments;
  const { ruler } = gazetteer;
  const rows = stretchesOf(street, gazetteer).flatMap(({ doors }) =>
    [0, 1].map((parity) =>
      rowOf(
        ruler,
        doors.filter(({ first }) => first % 2 === parity),
      ),
    ),
  );
  return rows.flatMap((row) => {
    const points = row.length > 1 ? [runOn(ruler, row), ...row, runOn(ruler, row.toReversed())] : [];
    const lines = points.slice(1).map((point, at) => [points[at] as Point, point] as [Point, Point]);
    return lines
      .filter((line) => ruler.distance(...line) <= MAX_STEP_METRES)
      .map((line) => ({ line, box: boxOf(line), attributes: {} }));
  });
}

function rowOf(ruler: Ruler, doors: Door[]): Point[] {
  const row: Point[] = [];
  for (const { point } of doors) {
    const last = row.at(-1);
    if (!last || ruler.distance(last, point) >= MIN_STEP_METRES) row.push(point);
  }
  return row;
}

/** The point before the start of a row. */
function runOn(ruler: Ruler, [first, second, third]: Point[]): Point {
  return ruler.destination(first as Point, REACH_METRES, ruler.bearing((third ?? second) as Point, first as Point));
}
