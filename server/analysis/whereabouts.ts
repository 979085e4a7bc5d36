import { parseAddress } from "../address/parse-address.ts";
import { readStreetName, streetKey } from "../address/street-name.ts";
import { wordsOf } from "../address/tokens.ts";
import { vocabularyOf } from "../address/vocabulary.ts";
import type { Listing } from "../model/analysis/listing.ts";
import { locationsOf } from "../model/layer/layer.ts";
import type { Geocoding } from "../model/town/geocoding.ts";

/** Where a listing is, as far as can be said, whether or not it has a pin. */
export interface Whereabouts {
  /** One building, as its street and number. A block, a crossing or a park is none. */
  premises?: string;
  /** The places that an address with no building of its own may mean, and a record's further properties. */
  mayBeAt: string[];
  unit?: string;
}

/** The end of a place's id that has a house number. */
const HOUSE_NUMBER = /:[a-z]{0,2}\d[^:-]*$/;

/** It needs no reference, so a new one changes no figure that was worked out from earlier pins. */
export function whereaboutsOf({ query, geocoding }: Listing, country: string): Whereabouts {
  const { precision = "", placeId = "" } = geocoding.status === "matched" ? geocoding.location : {};
  const isBuilding = precision === "door" || (precision !== "crossing" && HOUSE_NUMBER.test(placeId));
  const others = locationsOf(geocoding).flatMap((other, at) => (at && other.placeId ? withoutTown(other.placeId) : []));
  if (isBuilding && placeId) return { premises: withoutTown(placeId), mayBeAt: others, unit: geocoding.unit };

  const { houseNumber, street, city = "", unit } = parseAddress(query, { country });
  const name = street && streetKey(readStreetName(wordsOf(street), vocabularyOf(country)));
  const asTyped = name && houseNumber ? `${name}:${wordsOf(houseNumber).join("")}` : undefined;
  const rivals = geocoding.status === "ambiguous" ? geocoding.rivals.map((rival) => rival.placeId) : [];
  // "12 Mill Rd, Lakeside" is another building, unless Lakeside turns out to be this town's postal name.
  const isInDoubt = isOutOfTown(geocoding) || geocoding.status === "ambiguous";
  const known = [placeId, ...rivals].flatMap((id) => (id ? withoutTown(id) : [])).concat(others);
  return {
    premises: asTyped && isInDoubt ? `${asTyped}, ${wordsOf(city).join(" ")}` : asTyped,
    mayBeAt: asTyped && isInDoubt ? [asTyped, ...known] : known,
    unit: geocoding.unit ?? unit,
  };
}

export function isOutOfTown({ reason }: Geocoding): boolean {
  return reason === "outside-town" || reason === "marked-outside" || reason === "blurred-outside";
}

function withoutTown(placeId: string): string {
  return placeId.slice(placeId.indexOf(":") + 1);
}
