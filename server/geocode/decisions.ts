import { parseAddress } from "../address/parse-address.ts";
import { minBy } from "../lib/collections.ts";
import type { Choice, Decision } from "../model/town/decision.ts";
import type { Geocoding, Location, Shape } from "../model/town/geocoding.ts";
import type { Reason } from "../model/town/reasons.ts";
import { type AddressKey, addressKeyOf } from "./address-key.ts";
import { geocode } from "./geocode.ts";
import type { Gazetteer } from "./index/gazetteer.ts";
import type { Point } from "./index/geometry.ts";
import { sectionsOf } from "./index/sections.ts";
import { keyInTown } from "./locate/on-street.ts";
import { lotOfDoor } from "./lots/lot-of-door.ts";
import { queryOf } from "./read/tail.ts";
import { locationAt } from "./score/decide.ts";
import { stretchesFor } from "./stretches/locate-stretch.ts";
import { findStretches } from "./stretches/read-stretches.ts";

/** The decisions that stand, by address. A later one takes the place of an earlier. */
export class Decisions {
  readonly #gazetteer: Gazetteer;
  readonly #byKey: Map<string, Decision>;

  /** An alias is left out: it is in the gazetteer, and applies to more than one address. */
  constructor(gazetteer: Gazetteer, oldestFirst: Decision[]) {
    const standing = oldestFirst.filter(({ undoneAt, choice }) => !undoneAt && choice.kind !== "alias");
    this.#gazetteer = gazetteer;
    this.#byKey = new Map(standing.map((decision) => [addressKeyOf(gazetteer, decision.address).key, decision]));
  }

  /** The geocoding that a person's word gives an address, or else the geocoder's own. */
  apply(address: string, geocoding: Geocoding): Geocoding {
    const automatic = automaticOf(geocoding);
    if (!this.#byKey.size) return automatic;
    const key = addressKeyOf(this.#gazetteer, address);
    const decision = this.#byKey.get(key.key);
    const verdict = decision && this.#verdictOf(decision, key);
    if (!verdict) return automatic;
    const note = "a person decided this";
    const unit = automatic.unit ?? key.unit;
    return { ...verdict, evidence: [{ note, penalty: 0 }], unit, decision: { id: decision.id, automatic } };
  }

  #verdictOf({ address, choice }: Decision, key: AddressKey): Geocoding | undefined {
    if (choice.kind === "outside") return { status: "unmatched", reason: "marked-outside", score: 0, evidence: [] };
    const [found, reason] = this.#locate(choice, address, key);
    return found?.status === "matched" ? { ...found, reason, score: 1, evidence: [] } : undefined;
  }

  #locate(choice: Choice, address: string, { line }: AddressKey): [Geocoding | undefined, Reason] {
    if (choice.kind === "candidate") return [withShape(this.#gazetteer, choice.location), "chosen"];
    if (choice.kind === "pin") {
      const { townKey, towns } = this.#gazetteer;
      const town = towns.areSeveral && hasNamesakes(this.#gazetteer, address) && towns.of([choice.lon, choice.lat]);
      const placeId = `${townKey}:${town ? keyInTown(line, town) : line}`;
      return [matchAt({ ...locationAt([choice.lon, choice.lat], "manual", address), placeId }), "pinned"];
    }
    // Geocoded each time, so that the pin follows the reference.
    return [choice.kind === "text" ? geocode(this.#gazetteer, choice.text) : undefined, "corrected"];
  }
}

/** A choice is stored as a point. Its lot or its line is found each time, so that it follows the reference. */
function withShape(gazetteer: Gazetteer, { parcel, ...location }: Location): Geocoding {
  const point: Point = [location.lon, location.lat];
  const lot = /^(door|lot)$/.test(location.precision) ? lotOfDoor(gazetteer, point, parcel) : undefined;
  if (lot) return matchAt({ ...location, parcel: lot.id }, { kind: "lot", geometry: lot.geometry });
  if (location.precision !== "stretch") return matchAt(location);
  const lines = findStretches(queryOf(gazetteer, location.address)).flatMap((reading) =>
    stretchesFor(gazetteer, reading, { namesTown: false, districts: [] }),
  );
  return matchAt(location, minBy(lines, ({ spot }) => gazetteer.ruler.distance(spot.point, point))?.spot.shape);
}

function matchAt(location: Location, shape?: Shape): Geocoding {
  return { status: "matched", location, reason: location.precision, score: 1, evidence: [], ...(shape && { shape }) };
}

/** Whether more than one town has the address's street. */
function hasNamesakes(gazetteer: Gazetteer, address: string): boolean {
  const street = gazetteer.streets.labelled(parseAddress(address, gazetteer.town).street ?? "");
  return street !== undefined && new Set(sectionsOf(street, gazetteer).map(({ town }) => town)).size > 1;
}

export function automaticOf(geocoding: Geocoding): Geocoding {
  return geocoding.decision?.automatic ?? geocoding;
}
