import { wordsOf } from "../../address/tokens.ts";
import { flatMap } from "../../lib/collections.ts";
import type { Gazetteer } from "../index/gazetteer.ts";
import type { Section } from "../index/sections.ts";
import type { Spot } from "../index/street.ts";

/** What a locator finds on each section of a street, each with its town, and with an id that no other town's has. */
export function onSections(sections: Section[], locate: (section: Section) => Spot[]): Spot[] {
  const only = sections.length === 1 ? sections[0] : undefined;
  if (only && !only.town) return withOwnKeys(locate(only));
  return withOwnKeys(
    flatMap(sections, (section) => {
      const spots = locate(section);
      return section.town ? spots.map((spot) => ({ ...spot, town: section.town })) : spots;
    }),
  );
}

/**
 * Namesakes that have the same door are different places, told apart by where they are, to about a kilometre. Any that
 * would still share an id with another town's are told apart by their towns. The surest keeps the plain id.
 */
export function withOwnKeys(spots: Spot[]): Spot[] {
  if (spots.length < 2) return spots;
  const twinsOf = (spot: Spot, all: Spot[]): Spot[] =>
    all.filter((other) => other !== spot && other.key === spot.key && other.penalty <= spot.penalty);
  const placed = spots.map((spot) =>
    (spot.precision === "door" || spot.precision === "crossing") && twinsOf(spot, spots).length
      ? { ...spot, key: `${spot.key}@${spot.point.map((degrees) => degrees.toFixed(2)).join(",")}` }
      : spot,
  );
  return placed.map((spot) =>
    spot.key && twinsOf(spot, placed).some(({ town }) => town !== spot.town) ? inOwnTown(spot) : spot,
  );
}

export function withTown({ towns }: Gazetteer, spot: Spot): Spot {
  const town = spot.town ? undefined : towns.of(spot.point, spot.attributes);
  return town ? { ...spot, town } : spot;
}

function inOwnTown(spot: Spot): Spot {
  return { ...spot, key: keyInTown(spot.key ?? "", spot.town ?? "") };
}

export function keyInTown(key: string, town: string): string {
  return `${key}@${wordsOf(town).join("_")}`;
}
