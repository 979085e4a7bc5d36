import type { Gazetteer } from "../index/gazetteer.ts";
import type { Point } from "../index/geometry.ts";
import { type Numbering, writeNumber } from "../index/numbering.ts";
import type { Section } from "../index/sections.ts";
import { type Spot, writeAddress } from "../index/street.ts";

/** A number to be found on one section of a street. */
export interface Search {
  gazetteer: Gazetteer;
  section: Section;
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
  const { gazetteer, section, number } = search;
  const digitsAfterHyphen = /-(\d+)/.exec(attributes.number ?? attributes.leftFrom ?? "")?.[1]?.length;
  const written = number.prefix.toUpperCase() + writeNumber(number.first, section.isCompound, digitsAfterHyphen);
  const address = writeAddress(section.street, written, gazetteer.vocabulary);
  const key = `${section.street.key}:${number.prefix}${number.first}`;
  return { point, precision: "interpolated", address, key, note, penalty, attributes };
}
