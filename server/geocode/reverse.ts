import KDBush from "kdbush";
import { minBy } from "../lib/collections.ts";
import type { Location } from "../model/town/geocoding.ts";
import type { Gazetteer } from "./index/gazetteer.ts";
import type { Box, Point } from "./index/geometry.ts";
import { parseHouseNumber } from "./index/numbering.ts";
import { type Door, sectionsOf } from "./index/sections.ts";
import { doorPoint, type Spot, type Street } from "./index/street.ts";
import { locateNumber, spotAtDoor } from "./locate/locate-number.ts";
import { onSections } from "./locate/on-street.ts";
import { locationOf } from "./score/decide.ts";

/** Searched in turn. A door farther off than the last says nothing about a point. */
const RADII_METRES = [50, 500];

const indexes = new WeakMap<Gazetteer, { tree: KDBush; streets: Street[] }>();

/** The door nearest to a point, if there is one within 500 m. */
export function reverseGeocode(
  gazetteer: Gazetteer,
  lon: number,
  lat: number,
): (Location & { distanceMetres: number }) | undefined {
  const { ruler } = gazetteer;
  const { tree, streets } = indexOf(gazetteer);
  const point: Point = [lon, lat];
  for (const radius of RADII_METRES) {
    const near = new Set(tree.range(...ruler.bufferPoint(point, radius)).map((id) => streets[id] as Street));
    const doors = [...near].flatMap((street) =>
      sectionsOf(street, gazetteer).flatMap(({ doors }) => doors.map((door) => ({ street, door }))),
    );
    const nearest = minBy(doors, ({ door }) => ruler.distance(point, door.point));
    const metres = nearest ? ruler.distance(point, nearest.door.point) : Infinity;
    if (nearest && metres <= radius) {
      return {
        ...locationOf(gazetteer, spotAt(gazetteer, nearest.street, nearest.door)),
        distanceMetres: Math.round(metres),
      };
    }
  }
  return undefined;
}

/** The addresses in a box that pass a test, each once. */
export function doorsIn(gazetteer: Gazetteer, box: Box, isInside: (point: Point) => boolean): Location[] {
  const { tree, streets } = indexOf(gazetteer);
  const near = new Set(tree.range(...box).map((id) => streets[id] as Street));
  const spots = [...near].flatMap((street) =>
    sectionsOf(street, gazetteer)
      .flatMap(({ doors }) => doors.filter(({ point }) => gazetteer.ruler.insideBBox(point, box) && isInside(point)))
      .map((door) => spotAt(gazetteer, street, door)),
  );
  return [...new Map(spots.map((spot) => [spot.key, spot])).values()].map((spot) => locationOf(gazetteer, spot));
}

/** With the id that its address would be given, which depends on its namesakes. */
function spotAt(gazetteer: Gazetteer, street: Street, door: Door): Spot {
  const spot = spotAtDoor(gazetteer, street, door, "", 0);
  const number = parseHouseNumber(door.attributes.number ?? "", gazetteer.vocabulary);
  const twins = number
    ? onSections(sectionsOf(street, gazetteer), (section) => locateNumber(gazetteer, section, number))
    : [];
  const own = minBy(twins, ({ point }) => gazetteer.ruler.distance(point, door.point));
  return own?.key?.startsWith(`${spot.key}@`) ? { ...spot, key: own.key } : spot;
}

function indexOf(gazetteer: Gazetteer): { tree: KDBush; streets: Street[] } {
  let index = indexes.get(gazetteer);
  if (!index) {
    const { all } = gazetteer.streets;
    const streets = all.flatMap((street) => street.doors.map(() => street));
    const tree = new KDBush(streets.length);
    for (const { doors } of all) for (const door of doors) tree.add(...doorPoint(door));
    index = { tree: tree.finish(), streets };
    indexes.set(gazetteer, index);
  }
  return index;
}
