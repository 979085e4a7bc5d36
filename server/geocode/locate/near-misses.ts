import { minBy } from "../../lib/collections.ts";
import { between, boxesMeet, boxOf, type Point, type Ruler } from "../index/geometry.ts";
import { doorPoint, type Street } from "../index/street.ts";

/** A divided road or a jog crosses another street more than once within this distance. */
export const ONE_CROSSING_METRES = 150;
/** Streets that run into one square, or end a few doors short of each other, are spoken of as crossing. */
const ACROSS_JUNCTION_METRES = 90;
/** With no centrelines, two streets are taken to meet where their doors come this close. */
const CORNER_DOORS_METRES = 60;

const ONE_CORNER_METRES = 50;

type Pair = [Point, Point | undefined];

/** Where one street ends just short of the other. */
export function acrossJunction(a: Street, b: Street, ruler: Ruler): Point[] {
  const approaches = (street: Street, other: Street): Pair[] =>
    street.segments.flatMap(({ line, box }) => {
      const reach = ruler.bufferBBox(box, ACROSS_JUNCTION_METRES);
      const near = other.segments.filter((segment) => boxesMeet(segment.box, reach));
      return [line[0] as Point, line.at(-1) as Point].flatMap((end) =>
        near.map((segment): Pair => [end, ruler.pointOnLine(segment.line, end).point]),
      );
    });
  return closestApproach([...approaches(a, b), ...approaches(b, a)], ACROSS_JUNCTION_METRES, ruler);
}

/** A private street often has doors and no centreline. It leaves the other street where its doors come closest. */
export function doorsToCentreline(a: Street, b: Street, ruler: Ruler): Point[] {
  const [drawn, undrawn] = a.segments.length ? [a, b] : [b, a];
  if (undrawn.segments.length) return [];
  const pairs = undrawn.doors.flatMap((door): Pair[] => {
    const point = doorPoint(door);
    const reach = ruler.bufferPoint(point, CORNER_DOORS_METRES);
    const near = drawn.segments.filter(({ box }) => boxesMeet(box, reach));
    return near.map(({ line }) => [point, ruler.pointOnLine(line, point).point]);
  });
  return closestApproach(pairs, CORNER_DOORS_METRES, ruler);
}

export function betweenCornerDoors(a: Street, b: Street, ruler: Ruler): Point[] {
  if (a.segments.length && b.segments.length) return [];
  const theirs = doorsNear(b, a, ruler);
  const pairs = doorsNear(a, b, ruler).map(
    (point): Pair => [point, minBy(theirs, (other) => ruler.distance(point, other))],
  );
  return closestApproach(pairs, CORNER_DOORS_METRES, ruler);
}

/** Parallel streets are about as close all along, and streets that meet are close only around one point. */
function closestApproach(pairs: Pair[], maxMetres: number, ruler: Ruler): Point[] {
  const gaps = pairs.flatMap(([from, to]) =>
    to ? { point: between(from, to, 0.5), metres: ruler.distance(from, to) } : [],
  );
  const closest = minBy(gaps, ({ metres }) => metres);
  if (!closest || closest.metres > maxMetres) return [];
  const alike = gaps.filter(({ metres }) => metres <= closest.metres * 1.25);
  return alike.every(({ point }) => ruler.distance(point, closest.point) <= ONE_CORNER_METRES) ? [closest.point] : [];
}

function doorsNear(street: Street, other: Street, ruler: Ruler): Point[] {
  const box = ruler.bufferBBox(boxOf(other.doors.map(doorPoint)), CORNER_DOORS_METRES);
  return street.doors.map(doorPoint).filter((point) => ruler.insideBBox(point, box));
}
