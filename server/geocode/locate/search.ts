import type { Gazetteer } from "../index/gazetteer.ts";
import type { Point } from "../index/geometry.ts";
import { type Numbering, writeNumber } from "../index/numbering.ts";
import { type Spot, writeAddress } from "../index/street.ts";
import type { Stretch } from "../index/stretches.ts";

/** A number to be found on one stretch of a street. */
export interface Search {
  gazetteer: Gazetteer;
  stretch: Stretch;
  number: Numbering;
  unit?: string;
}

/** The spot for a number that the reference lacks. */
export function spotFor(
  search: Search,
  point: Point,
  note: string,
  penalty: number,
  attributes: Record<string, string>,
): Spot {
  const { gazetteer, stretch, number } = search;
  const digitsAfterHyphen = /-(\d+)/.exec(attributes.number ?? attributes.leftFrom ?? "")?.[1]?.length;
  const written = number.prefix.toUpperCase() + writeNumber(number.first, stretch.isCompound, digitsAfterHyphen);
  const address = writeAddress(stretch.street, written, gazetteer.vocabulary);
  const key = `${stretch.street.key}:${number.prefix}${number.first}`;
  return { point, precision: "interpolated", address, key, note, penalty, attributes };
}
