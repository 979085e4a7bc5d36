import type { Evidence } from "../../model/town/geocoding.ts";

/** A candidate starts at 1 and loses a penalty for each doubt. Below this score it is no pin. */
export const MIN_SCORE = 0.7;

// Namesake streets score alike, and a wrong pin costs more than a missing one.
export const MIN_LEAD_OVER_RUNNER_UP = 0.1;

/** Candidates this close together are one answer. */
export const SAME_PLACE_METRES = 100;

/** Too much for any candidate to bear. */
export const VETO = 0.5;

export const PENALTY = {
  // How the text was read
  unusualOrder: 0.1,
  strayNumber: 0.12,
  strayWords: 0.02,
  reworded: 0.02,
  rangeAsFlat: 0.15,
  flatAsHouse: 0.35,

  // The street's name
  alias: 0.01,
  missingType: 0.05,
  extraType: 0.05,
  doubledType: 0.1,
  otherType: 0.15,
  typeInName: 0.12,
  commonTypeInName: 0.28,
  misspeltType: 0.03,
  missingDirection: 0.08,
  extraDirection: 0.1,
  movedDirection: 0.03,
  acronym: 0.1,
  title: 0.04,
  initial: 0.04,
  abbreviation: 0.1,
  soundsAlike: 0.06,
  typo: 0.12,
  typoInShortWord: 0.18,
  clippedWord: 0.2,
  droppedWord: 0.12,
  loneSurname: 0.08,
  extraFirstWord: 0.26,
  twoTypos: 0.22,
  sameStem: 0.36,
  unsupportedGuess: 0.16,
  passedOverExactName: 0.16,
  passedOverUnnumbered: 0.1,
  passedOverSideStreet: 0.04,

  // The point on the street
  otherSuffix: 0.03,
  withinBuilding: 0.02,
  interpolated: 0.1,
  farNeighbours: 0.05,
  acrossGap: 0.16,
  beyondLastDoor: 0.15,
  block: 0.1,
  hundredBlock: 0.12,
  crossingWithoutNode: 0.03,
  crossingFromDoors: 0.12,
  crossingAcrossJunction: 0.2,
  crossingFromFewDoors: 0.25,
  besidePlace: 0.15,
  shortStreet: 0.3,
  lostHyphen: 0.15,
  streetOnly: 0.32,

  // A stretch
  otherName: 0.12,

  // The rest of the address
  besideArea: 0.1,
  farFromArea: 0.2,
  unknownPostcode: 0.1,
  postalTown: 0.1,

  // Named places
  missingPlaceWord: 0.1,
  extraPlaceWord: 0.22,
  givenNameInPlace: 0.16,
  laterPart: 0.1,
  placeKind: 0.05,
} as const;

export function totalPenalty(evidence: Evidence[]): number {
  let total = 0;
  for (const step of evidence) total += step.penalty;
  return total;
}

/** Rounded, so that sums of penalties compare as they read. */
export function scoreOf(evidence: Evidence[]): number {
  return Math.max(0, Math.round((1 - totalPenalty(evidence)) * 100) / 100);
}
