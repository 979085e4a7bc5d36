import { groupBy } from "../../lib/group-by.ts";
import type { Evidence, Geocoding, Location } from "../../model/town/geocoding.ts";
import type { Reason } from "../../model/town/reasons.ts";
import type { Gazetteer } from "../index/gazetteer.ts";
import { groupNearby, type Point } from "../index/geometry.ts";
import type { Spot } from "../index/street.ts";
import type { Candidate } from "../locate/candidates.ts";
import { withTown } from "../locate/on-street.ts";
import { lotOfDoor } from "../lots/lot-of-door.ts";
import { MIN_LEAD_OVER_RUNNER_UP, MIN_SCORE, PENALTY, SAME_PLACE_METRES } from "./penalties.ts";

const MAX_RIVALS = 10;
/** Seven decimals of a degree are a centimetre. */
const DEGREE_PRECISION = 1e7;

/** The verdict on a query's candidates, of which there is at least one. */
export function decide(gazetteer: Gazetteer, candidates: Candidate[], streetReason: Reason): Geocoding {
  const only = candidates.length === 1 ? candidates[0] : undefined;
  if (only && isUsable(only)) return verdictOn(gazetteer, only, streetReason);
  const usable = withoutOtherTowns(candidates.filter(isUsable));
  // A namesake far from the district or postcode that was named is no rival to a pin in it.
  const hasNearPin = usable.some(({ isFar, spot }) => !isFar && spot.precision !== "street");
  const fitting = hasNearPin ? usable.filter(({ isFar }) => !isFar) : usable;
  const ranked = (fitting.length ? fitting : candidates).toSorted((a, b) => b.score - a.score);
  const best = ranked[0] as Candidate;
  const { spot, score, evidence, unit, isOutside } = best;
  if (isOutside) return unmatched("outside-town", evidence);
  const isStreet = spot.precision === "street";
  if (usable.length === 0) return unmatched("weak-match", evidence);
  const close = ranked.filter(
    (other) =>
      isStreet === (other.spot.precision === "street") &&
      (score - other.score < MIN_LEAD_OVER_RUNNER_UP - 1e-9 || isNamesakeElsewhere(other, best)),
  );
  const rivals = close.length > 1 ? rivalsAmong(gazetteer, close) : [];
  // The sections of one long street are no rivals when only the street is claimed.
  const isOneStreet =
    isStreet && close.every((other) => other.spot.address === spot.address && other.spot.town === spot.town);
  if (rivals.length > 1 && !isOneStreet) {
    const locations = rivals.slice(0, MAX_RIVALS).map(([first]) => locationOf(gazetteer, (first as Candidate).spot));
    return { status: "ambiguous", rivals: locations, reason: "several-matches", score, evidence, unit };
  }
  return verdictOn(gazetteer, best, streetReason);
}

function verdictOn(gazetteer: Gazetteer, { spot, score, evidence, unit }: Candidate, streetReason: Reason): Geocoding {
  const location = locationOf(gazetteer, spot);
  if (spot.precision === "street")
    return { status: "approximate", location, reason: streetReason, score, evidence, unit };
  const lot = spot.precision === "door" ? lotOfDoor(gazetteer, spot.point, spot.attributes?.parcel) : undefined;
  if (lot) location.parcel = lot.id;
  const match: Geocoding = { status: "matched", location, reason: spot.precision, score, evidence, unit };
  if (lot ?? spot.shape) match.shape = lot ? { kind: "lot", geometry: lot.geometry } : spot.shape;
  return match;
}

/** The same street in the town that the address names puts out its namesakes in others, even if it lacks the number. */
function withoutOtherTowns(usable: Candidate[]): Candidate[] {
  const givesWay = (one: Candidate, other: Candidate): boolean =>
    one.spot.town !== other.spot.town &&
    doubtOfReading(other) <= doubtOfReading(one) + 1e-9 &&
    one.areaPenalty - other.areaPenalty + 1e-9 >=
      (other.spot.precision === "street" ? PENALTY.farFromArea : PENALTY.besideArea);
  return usable.filter((one) => !(one.spot.town && usable.some((other) => givesWay(one, other))));
}

/** With no town to go by, a door in one town is no better than the gap for that number in another's list. */
function isNamesakeElsewhere(other: Candidate, best: Candidate): boolean {
  return (
    other.spot.town !== best.spot.town &&
    other.spot.penalty <= PENALTY.interpolated &&
    other.score + other.spot.penalty >= best.score + best.spot.penalty - 1e-9
  );
}

function doubtOfReading({ score, spot, areaPenalty }: Candidate): number {
  return 1 - score - spot.penalty - areaPenalty;
}

/** Two towns' doors are two places, however near. */
function rivalsAmong({ ruler }: Gazetteer, close: Candidate[]): Candidate[][] {
  const areDoors = close.every(({ spot }) => spot.precision === "door");
  const byTown = groupBy(close, ({ spot }) => (areDoors ? spot.town : undefined));
  return [...byTown.values()].flatMap((some) => groupNearby(ruler, some, ({ spot }) => spot.point, SAME_PLACE_METRES));
}

/** A street alone is never a pin, but must be as sure a street as a pin's is. */
function isUsable({ score, spot }: Candidate): boolean {
  return score + (spot.precision === "street" ? PENALTY.streetOnly : 0) >= MIN_SCORE - 1e-9;
}

export function unmatched(reason: Reason, evidence: Evidence[] = []): Geocoding {
  return { status: "unmatched", score: 0, reason, evidence };
}

export function locationOf(gazetteer: Gazetteer, spot: Spot): Location {
  const { point, precision, address, key, town } = withTown(gazetteer, spot);
  const location = locationAt(point, precision, address);
  if (spot.precision === "lot") location.parcel = spot.attributes?.parcel;
  if (key) location.placeId = `${gazetteer.townKey}:${key}`;
  return town && gazetteer.towns.areSeveral ? { ...location, address: `${address}, ${town}`, town } : location;
}

export function locationAt([lon, lat]: Point, precision: string, address: string): Location {
  const round = (degrees: number): number => Math.round(degrees * DEGREE_PRECISION) / DEGREE_PRECISION;
  return { lon: round(lon), lat: round(lat), precision, address };
}
