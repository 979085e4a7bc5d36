import { area } from "@turf/area";
import { minBy } from "../../lib/collections.ts";
import type { Gazetteer } from "../index/gazetteer.ts";
import { boxOf, metresFromBox, type Point } from "../index/geometry.ts";
import { SAME_PLACE_METRES } from "../score/penalties.ts";
import { boxOfLot, type Lot } from "./lot-index.ts";

/** Lots that differ by less in area, and hold one point, are one outline drawn for each flat. */
const SAME_AREA = 1.01;

/**
 * A listed door's lot: the one that the address list names, or else the one that it stands in. A number that is
 * placed between its neighbours gets none, since it lies in the right lot only a third of the time.
 */
export function lotOfDoor(gazetteer: Gazetteer, point: Point, listed?: string): Lot | undefined {
  if (gazetteer.lots.all.length === 0) return undefined;
  const named = listed && lotWithId(gazetteer, listed, point);
  if (named) return named;
  const holding = gazetteer.lots.at(point);
  return holding.length > 1 ? innermost(holding) : holding[0];
}

/** The lot of an id, if it lies at a point or close by. */
export function lotWithId({ lots, ruler }: Gazetteer, id: string, point: Point): Lot | undefined {
  const isNear = (lot: Lot): boolean => metresFromBox(ruler, point, boxOfLot(lot)) <= SAME_PLACE_METRES;
  return lots.around(boxOf([point])).find((lot) => lot.id === id) ?? lots.ids.find(id).find(isNear);
}

/** Of lots that lie over each other, the smallest. Of flats with one outline, the land that they are numbered from. */
function innermost(lots: Lot[]): Lot | undefined {
  const least = Math.min(...lots.map(({ geometry }) => area(geometry)));
  const smallest = lots.filter(({ geometry }) => area(geometry) <= least * SAME_AREA);
  const land = minBy(smallest, ({ id }) => id.length);
  return smallest.every(({ id }) => id.startsWith(land?.id ?? "")) ? land : undefined;
}
