import { minBy } from "../../lib/collections.ts";
import type { Evidence } from "../../model/town/geocoding.ts";
import type { Gazetteer } from "../index/gazetteer.ts";
import { boxOf, groupNearby, type Point } from "../index/geometry.ts";
import { type Section, sectionsOf } from "../index/sections.ts";
import { type Street, TOUCHING_METRES } from "../index/street.ts";
import { locateCrossing, whereLinesMeet } from "../locate/locate-crossing.ts";
import { locateNumber } from "../locate/locate-number.ts";
import { ONE_CROSSING_METRES } from "../locate/near-misses.ts";
import { PENALTY } from "../score/penalties.ts";
import { type Network, type Stop, stopsNear } from "./network.ts";
import { streetsNear } from "./street-map.ts";
import type { End } from "./stretch-reading.ts";

/** A place on a network that an end may mean. A divided road has a stop on each carriageway. */
export interface Corner {
  stops: Stop[];
  /** In the reference's words. */
  label: string;
  key: string;
  /** What is in doubt about the name, which the crossing partly redeems. */
  name: Evidence[];
  doubts: Evidence[];
}

/** A door, a park or the end of a side street may lie this far back from a centreline. */
const SETBACK_METRES = 90;
/** A side street may reach only the nearer carriageway of a road, and the other lies within this. */
const MEDIAN_METRES = 35;
/** A range may be rounded out to its hundred, past the street's last number. */
const MAX_NUMBERS_PAST = 100;

/** Where on a network an end may lie. */
export function cornersOf(gazetteer: Gazetteer, network: Network, end: End, other: End, forgiving: boolean): Corner[] {
  const cornersAt = (points: Point[], corner: Pick<Corner, "label" | "key"> & Partial<Corner>): Corner[] =>
    groupNearby(gazetteer.ruler, points, (point) => point, ONE_CROSSING_METRES)
      .map((group) => ({
        name: [],
        doubts: [],
        ...corner,
        stops: group.flatMap((point) => stopsAt(gazetteer, network, point)),
      }))
      .filter(({ stops }) => stops.length);
  switch (end.kind) {
    case "streets": {
      const byName = end.names.map((name) =>
        gazetteer.streets.find(name, forgiving).flatMap(({ street, evidence }) => {
          const { points, doubts } = meetingsWith(gazetteer, network, street);
          return cornersAt(points, { label: street.label, key: street.key, name: evidence, doubts });
        }),
      );
      return whereMostMeet(gazetteer, byName);
    }
    case "number": {
      const sections = network.streets.flatMap((street) => sectionsOf(street, gazetteer));
      const towards = other.kind === "number" ? other.value : end.value;
      const points = sections.flatMap((section) => pointsOfNumber(gazetteer, section, end.value, towards));
      return cornersAt(points, { label: String(end.value), key: String(end.value) });
    }
    case "place":
      return gazetteer.places.find(end.name).flatMap(({ point, address, key = "" }) => {
        const doubts = [{ note: `one end is where the street passes ${address}`, penalty: PENALTY.besidePlace }];
        return cornersAt([point], { label: address, key, doubts });
      });
    case "dead-end": {
      const isBlind = ({ point }: Stop): boolean =>
        streetsNear(gazetteer, point, TOUCHING_METRES).every((street) => network.streets.includes(street));
      const blind = network.ends.filter(isBlind);
      return (blind.length ? blind : network.ends).map((stop) => ({
        stops: [stop],
        label: end.written,
        key: "end",
        name: [],
        doubts: [],
      }));
    }
    case "town-limit":
      return cornersAt(atTownLimit(gazetteer, network), { label: end.written, key: "limit" });
    case "unknown":
      return [];
  }
}

/** `Lyon/Francisco` is the corner that has both, though either may cross the street elsewhere too. */
function whereMostMeet({ ruler }: Gazetteer, byName: Corner[][]): Corner[] {
  const pointOf = ({ stops }: Corner): Point => (stops[0] as Stop).point;
  const namesAt = (corner: Corner): number =>
    byName.filter((corners) =>
      corners.some((other) => ruler.distance(pointOf(corner), pointOf(other)) <= SETBACK_METRES),
    ).length;
  const most = Math.max(...byName.flat().map(namesAt));
  return byName.flat().filter((corner) => namesAt(corner) === most);
}

function meetingsWith(
  gazetteer: Gazetteer,
  { streets }: Network,
  other: Street,
): { points: Point[]; doubts: Evidence[] } {
  const own = streets.filter((street) => street !== other);
  const points = own.flatMap((street) => whereLinesMeet(gazetteer.ruler, street, other));
  if (points.length) return { points, doubts: [] };
  const spots = own.flatMap((street) => locateCrossing(gazetteer, street, other));
  const surest = minBy(spots, ({ penalty }) => penalty);
  const doubts = surest
    ? [{ note: `at ${other.label}, ${surest.note.replace(/ here$/, "")}`, penalty: surest.penalty / 2 }]
    : [];
  return { points: spots.map(({ point }) => point), doubts };
}

/** The nearest point of the network, and those abreast of it on any other carriageway. */
function stopsAt({ ruler }: Gazetteer, { ways }: Network, point: Point): Stop[] {
  const near = stopsNear(ruler, ways, point, SETBACK_METRES);
  const nearest = minBy(near, (stop) => ruler.distance(stop.point, point));
  if (!nearest) return [];
  const isAbreast = ({ way, metres, point: at }: Stop): boolean => {
    const apart = ruler.distance(at, nearest.point);
    return apart < 1 || (apart <= MEDIAN_METRES && metres > 0 && metres < ruler.lineDistance(way.line) - 0.01);
  };
  return stopsNear(
    ruler,
    near.map(({ way }) => way),
    nearest.point,
    MEDIAN_METRES,
  ).filter(isAbreast);
}

/** At the end of a segment if its numbers end there. A number that the street lacks gives way to the nearest inside the range. */
function pointsOfNumber(gazetteer: Gazetteer, section: Section, value: number, towards: number): Point[] {
  const ends = section.ranges.flatMap(({ from, to, segment: { line } }) => [
    { first: from, point: line[0] as Point, inward: to - from },
    { first: to, point: line.at(-1) as Point, inward: from - to },
  ]);
  const atEnds = ends.filter(({ first }) => first === value);
  const corners = atEnds.length
    ? atEnds
    : ends.filter(({ first, inward }) => Math.abs(first - value) === 1 && inward * (towards - value) > 0);
  if (corners.length) return corners.map(({ point }) => point);
  const spots = locateNumber(gazetteer, section, { value, afterHyphen: "", suffix: "", prefix: "" }).filter(
    ({ precision, penalty }) => precision !== "block" && penalty <= PENALTY.beyondLastDoor,
  );
  if (spots.length) return spots.map(({ point }) => point);
  const inside = [...ends, ...section.doors].filter(
    ({ first }) => (first - value) * (towards - first) > 0 && Math.abs(first - value) <= MAX_NUMBERS_PAST,
  );
  const nearest = minBy(inside, ({ first }) => Math.abs(first - value));
  return nearest ? [nearest.point] : [];
}

/** Where the lines cross the limit, or stop at it. */
function atTownLimit({ localities, ruler }: Gazetteer, { ways, ends }: Network): Point[] {
  const segments = localities.limit.outlines.map((line) => ({
    line,
    box: ruler.bufferBBox(boxOf(line), TOUCHING_METRES),
    attributes: {},
  }));
  const reached = ends
    .map(({ point }) => point)
    .filter((point) =>
      segments.some(({ line }) => ruler.distance(point, ruler.pointOnLine(line, point).point) <= MEDIAN_METRES),
    );
  return reached.length ? reached : whereLinesMeet(ruler, { segments: ways }, { segments });
}
