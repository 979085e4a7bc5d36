import { minBy } from "../../lib/collections.ts";
import type { Gazetteer } from "../index/gazetteer.ts";
import { boxOf, type Point, type Ruler } from "../index/geometry.ts";
import { type Door, sectionsOf } from "../index/sections.ts";
import { doorPoint, type Segment, type Street } from "../index/street.ts";

/** Doors closer together than this do not show which way the street runs. */
const MIN_STEP_METRES = 40;
const MAX_STEP_METRES = 600;
const LONE_DOOR_METRES = 70;

/** A street's centrelines or, with none, a line along each side's doors that runs on a little at both ends. */
export function linesAlong(street: Street, gazetteer: Gazetteer, reachMetres: number): Segment[] {
  if (street.segments.length) return street.segments;
  const { ruler } = gazetteer;
  const rows = sectionsOf(street, gazetteer).flatMap(({ doors }) => rowsOf(ruler, doors));
  return rows.flatMap((row) => {
    const points = [runOn(ruler, row, reachMetres), ...row, runOn(ruler, row.toReversed(), reachMetres)];
    const lines = points.slice(1).map((point, at) => [points[at] as Point, point] as [Point, Point]);
    return lines
      .filter((line) => ruler.distance(...line) <= MAX_STEP_METRES)
      .map((line) => ({ line, box: boxOf(line), attributes: {} }));
  });
}

/** One for each side, or one for both where neither has doors enough. */
function rowsOf(ruler: Ruler, doors: Door[]): Point[][] {
  const sides = [0, 1].map((parity) =>
    rowOf(
      ruler,
      doors.filter(({ first }) => first % 2 === parity),
    ),
  );
  return (sides.some(({ length }) => length > 1) ? sides : [rowOf(ruler, doors)]).filter(({ length }) => length > 1);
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
function runOn(ruler: Ruler, [first, second, third]: Point[], metres: number): Point {
  return ruler.destination(first as Point, metres, ruler.bearing((third ?? second) as Point, first as Point));
}

/** A street of a door or two shows no direction. It leaves the other street where that passes nearest. */
export function whereLoneDoorsFace(a: Street, b: Street, ruler: Ruler, gazetteer: Gazetteer): Point[] {
  const [ofA, ofB] = [a, b].map((street) => linesAlong(street, gazetteer, 0)) as [Segment[], Segment[]];
  const [lone, lines] = ofA.length ? [b, ofA] : [a, ofB];
  if (ofA.length && ofB.length) return [];
  const feet = lone.doors
    .map(doorPoint)
    .flatMap((door) => lines.map(({ line }) => ({ door, foot: ruler.pointOnLine(line, door).point })));
  const nearest = minBy(feet, ({ door, foot }) => ruler.distance(door, foot));
  return nearest && ruler.distance(nearest.door, nearest.foot) <= LONE_DOOR_METRES ? [nearest.foot] : [];
}
