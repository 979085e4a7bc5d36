import FlatQueue from "flatqueue";
import { groupBy } from "../../lib/group-by.ts";
import type { Point, Ruler } from "../index/geometry.ts";
import type { Network, Stop } from "./network.ts";
import type { Way } from "./street-map.ts";

/** A piece of a route: along a centreline, or with none, over the gap between two. */
export interface Leg {
  from: Stop;
  to: Stop;
  way?: Way;
  metres: number;
}

/** A metre of gap counts as this many of centreline, so that a route cuts no corner. */
const GAP_WEIGHT = 4;

/** The shortest way along a network from any of some stops to any of others. `weigh` makes some legs count as longer. */
export function shortestRoute(
  ruler: Ruler,
  network: Network,
  [starts, goals]: [Stop[], Stop[]],
  weigh: (leg: Leg) => number = () => 1,
): Leg[] | undefined {
  const legs = groupBy(legsOf(ruler, network, [...starts, ...goals]), ({ from }) => from);
  const reachedBy = new Map<Stop, Leg | undefined>();
  const open = new FlatQueue<{ stop: Stop; leg?: Leg; cost: number }>();
  for (const stop of starts) open.push({ stop, cost: 0 }, 0);
  for (let next = open.pop(); next; next = open.pop()) {
    const { stop, cost } = next;
    if (reachedBy.has(stop)) continue;
    reachedBy.set(stop, next.leg);
    if (goals.includes(stop)) {
      const route: Leg[] = [];
      for (let leg = next.leg; leg; leg = reachedBy.get(leg.from)) route.push(leg);
      return route.reverse();
    }
    for (const leg of legs.get(stop) ?? []) {
      const total = cost + leg.metres * (leg.way ? weigh(leg) : GAP_WEIGHT);
      open.push({ stop: leg.to, leg, cost: total }, total);
    }
  }
  return undefined;
}

/** The points of a route, with none twice running. */
export function lineOf(ruler: Ruler, route: Leg[]): Point[] {
  const points = route.flatMap(({ from, to, way }) => [
    from.point,
    ...(way ? cornersBetween(ruler, way, from, to) : []),
    to.point,
  ]);
  const rounded = points.map((point) => point.map((degrees) => Number(degrees.toFixed(7))) as Point);
  return rounded.filter((point, at) => at === 0 || ruler.distance(point, rounded[at - 1] as Point) > 0);
}

function cornersBetween(ruler: Ruler, { line }: Way, from: Stop, to: Stop): Point[] {
  const [low, high] = [Math.min(from.metres, to.metres), Math.max(from.metres, to.metres)];
  let metres = 0;
  const corners = line.filter((point, at) => {
    metres += ruler.distance(line[at - 1] ?? point, point);
    return metres > low && metres < high;
  });
  return from.metres < to.metres ? corners : corners.reverse();
}

/** Each way round. */
function legsOf(ruler: Ruler, { joins }: Network, more: Stop[]): Leg[] {
  const legs: Leg[] = joins.map(([from, to]) => ({ from, to, metres: ruler.distance(from.point, to.point) }));
  for (const [way, stops] of groupBy(new Set([...joins.flat(), ...more]), (stop) => stop.way)) {
    for (const [at, to] of stops.sort((a, b) => a.metres - b.metres).entries()) {
      const from = stops[at - 1];
      if (from) legs.push({ from, to, way, metres: to.metres - from.metres });
    }
  }
  return legs.flatMap((leg) => [leg, { ...leg, from: leg.to, to: leg.from }]);
}
