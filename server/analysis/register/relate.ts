import CheapRuler from "cheap-ruler";
import { pinOf } from "../../model/layer/layer.ts";
import { matchNumbers } from "../licence-numbers.ts";
import { isSameName, type Likeness, matchNames } from "../names.ts";
import { type Subject, sharesPhone } from "../subject.ts";
import { matchUnits, type UnitLikeness } from "../units.ts";
import { blurOf, metresBetween } from "./circle.ts";
import { placesOf, type Row } from "./register.ts";

/** All that a listing and one row of the register have in common. */
export interface Relation {
  row: Row;
  number: ReturnType<typeof matchNumbers>;
  /**
   * `maybe` and `unknown` are for an address with no pin, which could, or cannot be shown to, mean the other's.
   * `in-circle` and `by-circle` are for a blurred pin: the other is inside its circle, or just outside.
   */
  place: "same" | "maybe" | "unknown" | "next-door" | "in-circle" | "by-circle" | "other";
  unit: UnitLikeness;
  name: Likeness | undefined;
  phone: boolean;
}

/** Whether the row is this listing's licence. */
export type Fit = "sure" | "possible" | "no";

/** A building on a corner, or one with two numbers, has its doors about this far apart. */
const NEXT_DOOR_METRES = 40;

export function relate(subject: Subject, row: Row): Relation {
  const name = matchNames(subject.names, row.names);
  return {
    row,
    number: matchNumbers(subject.licences, row.licences),
    place: placeBetween(subject, row),
    unit: matchUnits(subject.unit, row.unit),
    // Whoever advertises a home is often not its owner.
    name: subject.isHome && !isSameName(name) ? undefined : name,
    phone: sharesPhone(subject, row),
  };
}

/** `isTaken` says that another listing has the row's own name and address. */
export function fitOf(subject: Subject, relation: Relation, isTaken: boolean): Fit {
  if (relation.number === "same") return fitByNumber(subject, relation, isTaken);
  return relation.place === "same" ? fitAtAddress(subject, relation, isTaken) : fitFromAfar(subject, relation, isTaken);
}

function fitByNumber({ isHome }: Subject, { place, unit, name, phone }: Relation, isTaken: boolean): Fit {
  const isNamed = isSameName(name) || phone;
  if (place === "other") return "no";
  if (place === "next-door") return isNamed && !isHome ? "sure" : "no";
  if (place === "by-circle") return "possible";
  if (place === "unknown") return isNamed ? "sure" : "possible";
  // A business keeps its licence when it moves down the hall. A flat's licence is that flat's.
  if (unit === "different") return isNamed && !isHome ? "sure" : "no";
  return name === "different" && isTaken && place !== "in-circle" ? "no" : "sure";
}

function fitAtAddress({ isHome }: Subject, { row, unit, name, phone }: Relation, isTaken: boolean): Fit {
  const isNamed = isSameName(name) || (phone && !isTaken);
  if (unit === "different") return isNamed && !isHome ? "possible" : "no";
  if (isNamed && !isHome) return "sure";
  if (isNamed || !name) return unit === "unsure" ? "possible" : "sure";
  if (isTaken) return "no";
  if (unit === "same" && row.hasOnlyLegalName) return "sure";
  // Under another name, a licence in force may be the same business's. A lapsed one is the last tenant's.
  const mayBeRenamed = (unit === "same" || row.hasOnlyLegalName) && row.standing.state !== "lapsed";
  return name === "partial" || mayBeRenamed ? "possible" : "no";
}

function fitFromAfar({ isHome }: Subject, { place, unit, name }: Relation, isTaken: boolean): Fit {
  if (place === "in-circle") return "possible";
  if (place === "maybe" && unit !== "different" && name !== "different") return "possible";
  if (!isSameName(name)) return "no";
  // A chain's other branch, or a landlord's other flat, has a licence of its own.
  if (place === "other" || place === "next-door") return isHome || isTaken ? "no" : "possible";
  return "possible";
}

function placeBetween(one: Subject, other: Subject): Relation["place"] {
  if (one.premises && one.premises === other.premises) return "same";
  const places = placesOf(one);
  if (placesOf(other).some((place) => places.includes(place))) return "maybe";
  const blur = blurOf(one) + blurOf(other);
  const metres = blur ? metresBetween(one, other) : undefined;
  if (metres !== undefined)
    return metres <= blur ? "in-circle" : metres <= blur + NEXT_DOOR_METRES ? "by-circle" : "other";
  const [here, there] = [one, other].map(({ premises, listing }) => premises && pinOf(listing.geocoding));
  if (!here || !there) return "unknown";
  return new CheapRuler(here[1], "meters").distance(here, there) <= NEXT_DOOR_METRES ? "next-door" : "other";
}
