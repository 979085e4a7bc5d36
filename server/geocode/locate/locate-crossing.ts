import { lineIntersect } from "@turf/line-intersect";
import type { LineString } from "geojson";
import { rememberRecent } from "../../lib/collections.ts";
import type { Gazetteer } from "../index/gazetteer.ts";
import { boxesMeet, groupNearby, meanOf, type Point, type Ruler } from "../index/geometry.ts";
import { type Segment, type Spot, type Street, TOUCHING_METRES } from "../index/street.ts";
import { PENALTY } from "../score/penalties.ts";
import { linesAlong, whereLoneDoorsFace } from "./door-rows.ts";
import { acrossJunction, betweenCornerDoors, doorsToCentreline, ONE_CROSSING_METRES } from "./near-misses.ts";

const SAME_NODE_METRES = 1;
/** How far the last door of a street may be from a street that it runs into: as a rule, and past a park or a campus. */
const NEAR_REACH_METRES = 100;
const FAR_REACH_METRES = 170;
const CORNER_REACH_METRES = 40;
/** A row that is drawn on so far shows a crossing only if it meets the other fairly squarely. */
const MIN_FAR_ANGLE_DEGREES = 45;

type Finder = (a: Street, b: Street, ruler: Ruler, gazetteer: Gazetteer) => Point[];

const FINDERS: [Finder, note: string, penalty: number][] = [
  [(a, b) => a.listedCrossings?.get(b) ?? [], "the town's files list this crossing", 0],
  [
    (a, b, ruler) => whereSegments(a, b, (s, t) => touchingEnds(ruler, s, t, SAME_NODE_METRES)),
    "the centrelines meet here",
    0,
  ],
  [(a, b) => whereSegments(a, b, crossingPoints), "the centrelines cross here", PENALTY.crossingWithoutNode],
  [
    (a, b, ruler) => whereSegments(a, b, (s, t) => touchingEnds(ruler, s, t, TOUCHING_METRES)),
    "the centrelines all but meet here",
    PENALTY.crossingWithoutNode,
  ],
  [acrossJunction, "one street ends just short of the other here", PENALTY.crossingAcrossJunction],
  [doorsToCentreline, "the address points of one street reach the other here", PENALTY.crossingFromDoors],
  [betweenCornerDoors, "the address points of the two streets come together here", PENALTY.crossingFromDoors],
  [whereDoorRowsCross, "the streets' rows of address points cross here", PENALTY.crossingFromDoors],
  [whereDoorRowLeads, "one street's row of address points leads to the other here", PENALTY.crossingFromFewDoors],
  [whereLoneDoorsFace, "the few address points of one street lie off the other here", PENALTY.crossingFromFewDoors],
];

/** One spot for each place where two streets meet. */
export function locateCrossing(gazetteer: Gazetteer, one: Street, other: Street): Spot[] {
  const { ruler, crossings } = gazetteer;
  if (one === other) return [];
  const [a, b] = one.key < other.key ? [one, other] : [other, one];
  const key = `${a.key}:${b.key}`;
  return rememberRecent(crossings, key, () => {
    for (const [find, note, penalty] of FINDERS) {
      const groups = groupNearby(ruler, find(a, b, ruler, gazetteer), (point) => point, ONE_CROSSING_METRES);
      const address = `${a.label} & ${b.label}`;
      if (groups.length)
        return groups.map((group) => ({ point: meanOf(group), precision: "crossing", address, key, note, penalty }));
    }
    return [];
  });
}

/** Every point at which the lines of two streets cross, touch or all but touch. */
export function whereLinesMeet(ruler: Ruler, a: Pick<Street, "segments">, b: Pick<Street, "segments">): Point[] {
  const exact = whereSegments(a, b, (s, t) => [
    ...touchingEnds(ruler, s, t, SAME_NODE_METRES),
    ...crossingPoints(s, t),
  ]);
  const near = whereSegments(a, b, (s, t) => touchingEnds(ruler, s, t, TOUCHING_METRES));
  return [...exact, ...near.filter((point) => exact.every((one) => ruler.distance(point, one) > ONE_CROSSING_METRES))];
}

function whereDoorRowsCross(a: Street, b: Street, _: Ruler, gazetteer: Gazetteer): Point[] {
  if (a.segments.length && b.segments.length) return [];
  const along = (street: Street): Segment[] => linesAlong(street, gazetteer, NEAR_REACH_METRES);
  return whereSegments({ segments: along(a) }, { segments: along(b) }, crossingPoints);
}

function whereDoorRowLeads(a: Street, b: Street, ruler: Ruler, gazetteer: Gazetteer): Point[] {
  if (a.segments.length && b.segments.length) return [];
  const bearingOf = ({ line }: Segment): number => ruler.bearing(line[0] as Point, line.at(-1) as Point);
  const angle = (s: Segment, t: Segment): number => Math.abs(((bearingOf(s) - bearingOf(t) + 450) % 180) - 90);
  const leads = (side: Street, main: Street): Point[] =>
    whereSegments(
      { segments: linesAlong(side, gazetteer, FAR_REACH_METRES) },
      { segments: linesAlong(main, gazetteer, CORNER_REACH_METRES) },
      (s, t) => (angle(s, t) >= MIN_FAR_ANGLE_DEGREES ? crossingPoints(s, t) : []),
    );
  return [...leads(a, b), ...leads(b, a)];
}

function whereSegments(
  a: Pick<Street, "segments">,
  b: Pick<Street, "segments">,
  meet: (s: Segment, t: Segment) => Point[],
): Point[] {
  const points: Point[] = [];
  for (const s of a.segments) {
    for (const t of b.segments) if (boxesMeet(s.box, t.box)) points.push(...meet(s, t));
  }
  return points;
}

function touchingEnds(ruler: Ruler, s: Segment, t: Segment, maxMetres: number): Point[] {
  const touching = (line: Point[], other: Point[]): Point[] =>
    [line[0] as Point, line.at(-1) as Point].filter(
      (end) => ruler.distance(end, ruler.pointOnLine(other, end).point) <= maxMetres,
    );
  return [...touching(s.line, t.line), ...touching(t.line, s.line)];
}

function crossingPoints(s: Segment, t: Segment): Point[] {
  const lineOf = ({ line }: Segment): LineString => ({ type: "LineString", coordinates: line });
  return lineIntersect(lineOf(s), lineOf(t)).features.map(({ geometry }) => geometry.coordinates as Point);
}
