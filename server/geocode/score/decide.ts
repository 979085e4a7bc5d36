import type { Evidence, Geocoding, Location } from "../../model/town/geocoding.ts";
import type { Reason } from "../../model/town/reasons.ts";
import type { Gazetteer } from "../index/gazetteer.ts";
import { groupNearby, type Point } from "../index/geometry.ts";
import type { Spot } from "../index/street.ts";
import type { Candidate } from "../locate/candidates.ts";
import { MIN_LEAD_OVER_RUNNER_UP, MIN_SCORE, PENALTY, SAME_PLACE_METRES } from "./penalties.ts";

const MAX_RIVALS = 10;
/** Seven decimals of a degree are a centimetre. */
const DEGREE_PRECISION = 1e7;

/** The verdict on a query's candidates, of which there is at least one. */
export function decide(gazetteer: Gazetteer, candidates: Candidate[], streetReason: Reason): Geocoding {
  const usable = candidates.filter(isUsable);
  // A namesake far from the district or postcode that was named is no rival to a pin in it.
  const hasNearPin = usable.some(({ isFar, spot }) => !isFar && spot.precision !== "street");
  const fitting = hasNearPin ? usable.filter(({ isFar }) => !isFar) : usable;
  const ranked = (fitting.length ? fitting : candidates).toSorted((a, b) => b.score - a.score);
  const { spot, score, evidence, unit, isOutside } = ranked[0] as Candidate;
  if (isOutside) return unmatched("outside-town", evidence);
  const isStreet = spot.precision === "street";
  if (usable.length === 0) return unmatched("weak-match", evidence);
  const close = ranked.filter(
    (other) => score - other.score < MIN_LEAD_OVER_RUNNER_UP - 1e-9 && isStreet === (other.spot.precision === "street"),
  );
  const rivals =
    close.length > 1 ? groupNearby(gazetteer.ruler, close, (rival) => rival.spot.point, SAME_PLACE_METRES) : [];

  // The stretches of one long street are no rivals when only the street is claimed.
  if (rivals.length > 1 && !(isStreet && close.every((other) => other.spot.address === spot.address))) {
    const locations = rivals.slice(0, MAX_RIVALS).map(([first]) => locationOf(gazetteer, (first as Candidate).spot));
    return { status: "ambiguous", rivals: locations, reason: "several-matches", score, evidence, unit };
  }
  const location = locationOf(gazetteer, spot);
  if (isStreet) return { status: "approximate", location, reason: streetReason, score, evidence, unit };
  return { status: "matched", location, reason: spot.precision, score, evidence, unit };
}

/** A street alone is never a pin, but must be as sure a street as a pin's is. */
function isUsable({ score, spot }: Candidate): boolean {
  return score + (spot.precision === "street" ? PENALTY.streetOnly : 0) >= MIN_SCORE - 1e-9;
}

export function unmatched(reason: Reason, evidence: Evidence[] = []): Geocoding {
  return { status: "unmatched", score: 0, reason, evidence };
}

export function locationOf({ townKey }: Gazetteer, { point, precision, address, key }: Spot): Location {
  const location = locationAt(point, precision, address);
  if (key) location.placeId = `${townKey}:${key}`;
  return location;
}

export function locationAt([lon, lat]: Point, precision: string, address: string): Location {
  const round = (degrees: number): number => Math.round(degrees * DEGREE_PRECISION) / DEGREE_PRECISION;
  return { lon: round(lon), lat: round(lat), precision, address };
}
