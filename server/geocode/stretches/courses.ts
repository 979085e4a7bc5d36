import { maxBy } from "../../lib/collections.ts";
import { groupBy } from "../../lib/group-by.ts";
import type { Evidence } from "../../model/town/geocoding.ts";
import { meanOf, type Point, type Ruler } from "../index/geometry.ts";
import { type Street, TOUCHING_METRES } from "../index/street.ts";
import { PENALTY } from "../score/penalties.ts";
import type { Network, Stop } from "./network.ts";
import { type Leg, lineOf, shortestRoute } from "./route.ts";

/** One way along the centrelines between two corners. */
export interface Course {
  line: Point[];
  metres: number;
  /** In the order met. */
  streets: Street[];
  doubts: Evidence[];
}

interface Wanted {
  /** The streets that the text names. Any others in the network only carry them on. */
  named: Street[];
  side?: string;
}

/** Anything shorter is the two sides of one junction. */
const MIN_METRES = 10;
/** Lines that keep this close are the carriageways of one road. */
const ONE_ROAD_METRES = 75;
/** Long lines may part at a square or an interchange, and still be one stretch. */
const MIN_SHARE_ALIKE = 0.95;
/** Another way round is a rival unless it is longer than this many times the part that it avoids. */
const MAX_RIVAL_DETOUR = 2;
const OTHER_NAME_WEIGHT = 1.5;
/** A bridge or a square of another name carries a street on only if it goes about straight. */
const MAX_BRIDGE_DETOUR = 1.3;
const MAX_BRIDGE_METRES = 1500;
const SAMPLE_METRES = 25;
const MAX_SAMPLES = 100;
const COMPASS: Record<string, Point> = { north: [0, 1], south: [0, -1], east: [1, 0], west: [-1, 0] };

/** The shortest course, and another if there is one that goes a different way and is not much longer. */
export function coursesBetween(
  ruler: Ruler,
  network: Network,
  corners: [Stop[], Stop[]],
  { named, side }: Wanted,
): Course[] {
  const weigh = ({ way }: Leg): number => (way && named.includes(way.street) ? 1 : OTHER_NAME_WEIGHT);
  const route = shortestRoute(ruler, network, corners, weigh);
  const course = route && courseOf(ruler, route, named);
  if (!course) return [];
  const taken = groupBy(route, ({ way }) => way);
  const isTaken = (leg: Leg): boolean =>
    taken
      .get(leg.way)
      ?.some(({ from, to }) => (from === leg.from && to === leg.to) || (from === leg.to && to === leg.from)) ?? false;
  const otherRoute = shortestRoute(
    ruler,
    network,
    corners,
    (leg) => weigh(leg) * (isTaken(leg) ? MAX_RIVAL_DETOUR : 1),
  );
  const other = otherRoute && courseOf(ruler, otherRoute, named);
  if (!other) return [course];
  const [east, north] = COMPASS[side ?? ""] ?? [];
  if (east === undefined || north === undefined) return areOneCourse(ruler, course, other) ? [course] : [course, other];
  const reach = (one: Course): number => {
    const [lon, lat] = meanOf(samplesOf(ruler, one));
    return lon * east + lat * north;
  };
  return [maxBy([course, other], reach) as Course];
}

export function areOneCourse(ruler: Ruler, a: Course, b: Course): boolean {
  const follows = (one: Course, { line }: Course): boolean => {
    const samples = samplesOf(ruler, one);
    const beside = samples.filter(
      (point) => ruler.distance(point, ruler.pointOnLine(line, point).point) <= ONE_ROAD_METRES,
    );
    return beside.length >= samples.length * MIN_SHARE_ALIKE;
  };
  return follows(a, b) && follows(b, a);
}

function courseOf(ruler: Ruler, route: Leg[], named: Street[]): Course | undefined {
  const line = lineOf(ruler, route);
  const metres = ruler.lineDistance(line);
  const along = route.filter((leg) => leg.way && leg.metres > 1);
  const streets = [...new Set(along.flatMap(({ way }) => way?.street ?? []))];
  const others = streets.filter((street) => !named.includes(street));
  if (metres < MIN_METRES || others.length === streets.length || !goesStraightOn(ruler, along, named)) return undefined;
  const gap = maxBy(route, (leg) => (leg.way ? 0 : leg.metres));
  const doubts = [
    ...(others.length
      ? [{ note: `the road goes on as ${others.map(({ label }) => label).join(" and ")}`, penalty: PENALTY.otherName }]
      : []),
    ...(gap && !gap.way && gap.metres > TOUCHING_METRES
      ? [
          {
            note: `the line crosses ${Math.round(gap.metres)} m where none is drawn`,
            penalty: PENALTY.crossingWithoutNode,
          },
        ]
      : []),
  ];
  return { line, metres, streets, doubts };
}

/** Whether all that lies between two pieces of the named street is short and direct. */
function goesStraightOn(ruler: Ruler, legs: Leg[], named: Street[]): boolean {
  let left: Point | undefined;
  let metres = 0;
  for (const { way, from, to, metres: length } of legs) {
    if (way && named.includes(way.street)) {
      if (left && metres > Math.min(MAX_BRIDGE_METRES, ruler.distance(left, from.point) * MAX_BRIDGE_DETOUR))
        return false;
      [left, metres] = [to.point, 0];
    } else metres += length;
  }
  return true;
}

function samplesOf(ruler: Ruler, { line, metres }: Course): Point[] {
  const steps = Math.min(Math.ceil(metres / SAMPLE_METRES), MAX_SAMPLES);
  return Array.from({ length: steps + 1 }, (_, step) => ruler.along(line, (metres * step) / steps));
}
