import Flatbush from "flatbush";
import { remember } from "../../lib/collections.ts";
import type { Gazetteer } from "../index/gazetteer.ts";
import { metresFromLines, type Point } from "../index/geometry.ts";
import type { Segment, Street } from "../index/street.ts";

/** A centreline, with the street that it is part of. */
export interface Way extends Segment {
  street: Street;
}

const maps = new WeakMap<Gazetteer, { ways: Way[]; tree: Flatbush }>();

export function waysOf(street: Street): Way[] {
  return street.segments.map((segment) => ({ ...segment, street }));
}

/** The centrelines that pass within a distance of a point. There must be some in the town. */
export function waysNear(gazetteer: Gazetteer, point: Point, metres: number): Way[] {
  const { ruler, streets } = gazetteer;
  const { ways, tree } = remember(maps, gazetteer, () => {
    const ways = streets.all.flatMap(waysOf);
    const tree = new Flatbush(ways.length);
    for (const { box } of ways) tree.add(...box);
    tree.finish();
    return { ways, tree };
  });
  const near = tree.search(...ruler.bufferPoint(point, metres)).map((at) => ways[at] as Way);
  return near.filter((way) => metresFromLines(ruler, point, [way]) <= metres);
}

export function streetsNear(gazetteer: Gazetteer, point: Point, metres: number): Street[] {
  return [...new Set(waysNear(gazetteer, point, metres).map(({ street }) => street))];
}
