import { remember, rememberRecent } from "../../lib/collections.ts";
import type { Gazetteer } from "../index/gazetteer.ts";
import { metresFromBox, type Point, type Ruler } from "../index/geometry.ts";
import { type Street, TOUCHING_METRES } from "../index/street.ts";
import { streetsNear, type Way, waysNear, waysOf } from "./street-map.ts";

/** A point of a centreline. */
export interface Stop {
  way: Way;
  /** From the start of its line. */
  metres: number;
  point: Point;
}

/** The centrelines of some streets, and where one can pass from each to another. */
export interface Network {
  streets: Street[];
  ways: Way[];
  joins: [Stop, Stop][];
  /** Where a line stops, and no other of these streets touches it. */
  ends: Stop[];
}

const SAME_NODE_METRES = 2;
/** Lines that were drawn by hand fall short of each other by up to this. */
const UNDERSHOOT_METRES = 20;
/** A street's line may stop at one side of a roundabout or a wide road, and go on at the other. */
const JUNCTION_METRES = 50;
/** A street may go on a few doors along the one that it crosses. */
const JOG_METRES = 100;
/** A street of another name that leaves at no more of an angle than this is the same road. */
const STRAIGHT_ON_DEGREES = 35;
const HEADING_METRES = 25;
const MAX_REMEMBERED_NETWORKS = 2000;

const networks = new WeakMap<Gazetteer, Map<string, Network>>();

export function networkOf(gazetteer: Gazetteer, streets: Street[]): Network {
  const key = streets
    .map((street) => street.key)
    .sort()
    .join(" ");
  return rememberRecent(
    remember(networks, gazetteer, () => new Map()),
    key,
    () => connect(gazetteer, streets),
    MAX_REMEMBERED_NETWORKS,
  );
}

/** The points of a network's lines that are nearest to a point, for the lines within a distance of it. */
export function stopsNear(ruler: Ruler, ways: Way[], point: Point, metres: number): Stop[] {
  return ways
    .filter(({ box }) => metresFromBox(ruler, point, box) <= metres)
    .map((way) => stopOn(ruler, way, point))
    .filter((stop) => ruler.distance(stop.point, point) <= metres);
}

/** The streets that go straight on where those of a network stop: the same road under another name. */
export function continuationsOf(gazetteer: Gazetteer, { streets, ends }: Network): Street[] {
  const { ruler } = gazetteer;
  const onward = ends.flatMap((end) => {
    const heading = headingFrom(ruler, end) + 180;
    const goesOn = (way: Way): boolean =>
      endsOf(ruler, way).some(
        (start) =>
          ruler.distance(start.point, end.point) <= UNDERSHOOT_METRES &&
          Math.abs(((headingFrom(ruler, start) - heading + 900) % 360) - 180) <= STRAIGHT_ON_DEGREES,
      );
    return waysNear(gazetteer, end.point, UNDERSHOOT_METRES).filter(
      (way) => !streets.includes(way.street) && goesOn(way),
    );
  });
  return [...new Set(onward.map(({ street }) => street))];
}

function connect(gazetteer: Gazetteer, streets: Street[]): Network {
  const { ruler } = gazetteer;
  const network: Network = { streets, ways: streets.flatMap(waysOf), joins: [], ends: [] };
  for (const way of network.ways) {
    const [first, last] = endsOf(ruler, way);
    const isRing = last.metres > JUNCTION_METRES && ruler.distance(first.point, last.point) <= SAME_NODE_METRES;
    if (isRing) network.joins.push([first, last]);
    for (const end of [first, last]) {
      const within = (metres: number): Stop[] =>
        stopsNear(ruler, network.ways, end.point, metres).filter((stop) => stop.way !== way);
      const touching = within(SAME_NODE_METRES);
      // Two carriageways may come together just short of the junction that they stop at.
      const isEnd = !isRing && !touching.some((stop) => leadsOn(ruler, end, stop));
      const bridged = isEnd
        ? within(JOG_METRES).filter(
            (stop) => !touching.some(({ way }) => way === stop.way) && mayBridge(gazetteer, network, end, stop),
          )
        : [];
      if (isEnd) network.ends.push(end);
      for (const stop of [...touching, ...bridged]) network.joins.push([end, stop]);
    }
  }
  return network;
}

/** Whether a line that touches an end goes anywhere but back the way that it came. */
function leadsOn(ruler: Ruler, end: Stop, stop: Stop): boolean {
  const isAtItsEnd = Math.min(stop.metres, ruler.lineDistance(stop.way.line) - stop.metres) <= SAME_NODE_METRES;
  return !isAtItsEnd || Math.abs(((headingFrom(ruler, stop) - headingFrom(ruler, end) + 540) % 360) - 180) > 60;
}

function mayBridge(gazetteer: Gazetteer, { streets }: Network, { point: from }: Stop, { point: to }: Stop): boolean {
  const metres = gazetteer.ruler.distance(from, to);
  if (metres <= UNDERSHOOT_METRES) return true;
  const reach = metres <= JUNCTION_METRES ? JUNCTION_METRES : TOUCHING_METRES;
  const here = streetsNear(gazetteer, from, reach).filter((street) => !streets.includes(street));
  return streetsNear(gazetteer, to, reach).some((street) => here.includes(street));
}

function endsOf(ruler: Ruler, way: Way): [Stop, Stop] {
  return [
    { way, metres: 0, point: way.line[0] as Point },
    { way, metres: ruler.lineDistance(way.line), point: way.line.at(-1) as Point },
  ];
}

/** The bearing from an end of a line into the line. */
function headingFrom(ruler: Ruler, { way, metres, point }: Stop): number {
  const isStart = metres < ruler.lineDistance(way.line) / 2;
  return ruler.bearing(point, ruler.along(way.line, isStart ? metres + HEADING_METRES : metres - HEADING_METRES));
}

function stopOn(ruler: Ruler, way: Way, near: Point): Stop {
  const { point, index } = ruler.pointOnLine(way.line, near);
  return { way, point, metres: ruler.lineDistance([...way.line.slice(0, index + 1), point]) };
}
