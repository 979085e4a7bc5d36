import { lineIntersect } from "@turf/line-intersect";
import type { LineString } from "geojson";
import { rememberRecent } from "../../lib/collections.ts";
import type { Gazetteer } from "../index/gazetteer.ts";
import { boxesMeet, groupNearby, meanOf, type Point, type Ruler } from "../index/geometry.ts";
import { type Segment, type Spot, type Street, TOUCHING_METRES } from "../index/street.ts";
import { PENALTY } from "../score/penalties.ts";
import { linesAlong } from "./door-rows.ts";
import { acrossJunction, betweenCornerDoors, doorsToCentreline, ONE_CROSSING_METRES } from "./near-misses.ts";

const SAME_NODE_METRES = 1;

type Finder = (a: Street, b: Street, ruler: Ruler, gazetteer: Gazetteer) => Point[];

const FINDERS: [Finder, note: string, penalty: number][] = [
  [(a, b) => a.listedCrossings?.get(b) ?? [], "the reference lists this crossing", 0],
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
  [doorsToCentreline, "the doors of one street reach the other here", PENALTY.crossingFromDoors],
  [betweenCornerDoors, "the doors of the two streets come together here", PENALTY.crossingFromDoors],
  [whereDoorRowsCross, "the streets' rows of doors cross here", PENALTY.crossingFromDoors],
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

function whereDoorRowsCross(a: Street, b: Street, _: Ruler, gazetteer: Gazetteer): Point[] {
  if (a.segments.length && b.segments.length) return [];
  return whereSegments({ segments: linesAlong(a, gazetteer) }, { segments: linesAlong(b, gazetteer) }, crossingPoints);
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
