import type { HouseNumber } from "../../address/house-number.ts";
import type { Evidence } from "../../model/town/geocoding.ts";
import type { Gazetteer } from "../index/gazetteer.ts";
import { lengthOf } from "../index/geometry.ts";
import { numberingOf } from "../index/numbering.ts";
import { numberSpan, sectionsOf } from "../index/sections.ts";
import type { Spot, Street } from "../index/street.ts";
import type { StreetMatch } from "../index/street-index.ts";
import type { Reading } from "../read/reading.ts";
import type { Query, Tail } from "../read/tail.ts";
import { readTailAround } from "../read/town-before.ts";
import { MIN_SCORE, PENALTY, scoreOf, totalPenalty } from "../score/penalties.ts";
import { weighTail } from "../score/weigh-tail.ts";
import { locateBesidePlace, locateBetween, locateSection } from "./locate-block.ts";
import { locateCrossing } from "./locate-crossing.ts";
import { locateBlock, locateNumber } from "./locate-number.ts";
import { onSections, withOwnKeys, withTown } from "./on-street.ts";

/** A spot that a reading leads to, with all that speaks for and against it. */
export interface Candidate {
  spot: Spot;
  evidence: Evidence[];
  score: number;
  isOutside: boolean;
  isFar?: boolean;
  /** What it loses for lying outside the town, district or postcode that the address names. */
  areaPenalty: number;
  unit?: string;
}

interface Found {
  spot: Spot;
  evidence: Evidence[];
}

/** Few streets meet any one street, so a crossing that exists redeems this share of the doubt about its names. */
const CROSSING_CREDIT = 0.4;
/** A number this close to a street's own may be a new building on it. */
const PLAUSIBLE_NUMBERS_AWAY = 10;

const NO_DOOR_FOR_GUESS = {
  note: "no address point bears out the guess at the street",
  penalty: PENALTY.unsupportedGuess,
};

export function candidatesFor(query: Query, reading: Reading, forgiving: boolean): Candidate[] {
  const { gazetteer } = query;
  const matches = reading.streets.map((keys) => gazetteer.streets.find(keys, forgiving));
  const atPlaces = reading.kind === "crossing" && forgiving ? whereStreetPassesPlace(gazetteer, reading, matches) : [];
  if (atPlaces.length === 0 && matches.some((found) => found.length === 0)) return [];
  const tail = readTailAround(query, { from: reading.from, to: reading.tailAt });
  tail.unit ??= reading.unit;
  const found = reading.number
    ? onOneStreet(gazetteer, matches[0] ?? [], reading.number, reading.kind === "block", tail.unit)
    : whereStreetsMeet(gazetteer, matches).concat(atPlaces);
  return found.map(({ spot, evidence }) =>
    candidateAt(gazetteer, spot, reading.evidence.length ? [...reading.evidence, ...evidence] : evidence, tail),
  );
}

export function candidateAt(gazetteer: Gazetteer, found: Spot, earlier: Evidence[], tail: Tail): Candidate {
  const spot = withTown(gazetteer, found);
  const weighing = weighTail(gazetteer, tail, spot);
  const evidence = [...earlier, { note: spot.note, penalty: spot.penalty }, ...weighing.evidence];
  return {
    spot,
    evidence,
    score: scoreOf(evidence),
    isOutside: weighing.isOutside,
    isFar: weighing.isFar,
    areaPenalty: totalPenalty(weighing.evidence),
    unit: tail.unit,
  };
}

function onOneStreet(
  gazetteer: Gazetteer,
  matches: StreetMatch[],
  number: HouseNumber,
  isBlock: boolean,
  unit?: string,
): Found[] {
  const found: Found[] = [];
  const exact = matches[0]?.penalty === 0 ? matches[0].street : undefined;
  for (const { street, evidence, penalty, addsDirection } of matches) {
    // Once the street as typed has the door, one that differs this much could be no pin.
    if (exact && found[0]?.spot.penalty === 0 && penalty + PENALTY.passedOverExactName > 1 - MIN_SCORE + 1e-9) break;
    const sections = sectionsOf(street, gazetteer);
    const spots = onSections(sections, (section) =>
      isBlock ? locateBlock(gazetteer, section, number) : locateNumber(gazetteer, section, number, unit),
    );
    const doubts =
      exact && spots.length && penalty > PENALTY.extraType ? passOver(gazetteer, exact, street, number) : [];
    const withDoubts = doubts.length ? [...evidence, ...doubts] : evidence;
    for (const spot of spots) {
      const isUnsupported = addsDirection && spot.precision === "interpolated" && street.doors.length > 0;
      found.push({
        spot,
        evidence: isUnsupported ? [...withDoubts, NO_DOOR_FOR_GUESS] : withDoubts,
      });
    }
    // Each town that has the street, and not the number, is known by the street alone.
    for (const section of sections)
      if (!spots.some(({ town }) => town === section.town))
        found.push({ spot: locateSection(gazetteer, section), evidence });
  }
  return found;
}

/** The doubt in taking Mill Ave for Mill Ct, when the town has a Mill Ct too. */
function passOver(gazetteer: Gazetteer, typed: Street, taken: Street, number: HouseNumber): Evidence[] {
  const sections = sectionsOf(typed, gazetteer);
  const { first } = numberingOf(number, sections[0]?.isCompound ?? false);
  const [lowest, highest] = numberSpan(sections);
  const isFarOff = highest > 0 && Math.max(lowest - first, first - highest) > PLAUSIBLE_NUMBERS_AWAY;
  const note = `${typed.label} exists as typed, but has no number near this one`;
  const meet = (): boolean =>
    locateCrossing(gazetteer, typed, taken).some(
      ({ penalty }) => penalty !== PENALTY.crossingFromDoors && penalty !== PENALTY.crossingFromFewDoors,
    );
  const isShorter = (): boolean =>
    lengthOf(gazetteer.ruler, typed.segments) <= lengthOf(gazetteer.ruler, taken.segments);
  if (isFarOff && isShorter() && meet()) return [{ note, penalty: PENALTY.passedOverSideStreet }];
  // Doors may be missing from a list, but ranges show a street's end. It may go on past the town line, but not as far again.
  if (isFarOff && first > 2 * highest && sections.every(({ ranges }) => ranges.length))
    return [{ note, penalty: PENALTY.passedOverUnnumbered }];
  return [{ note: `${typed.label} exists as typed, and is passed over`, penalty: PENALTY.passedOverExactName }];
}

function whereStreetsMeet(gazetteer: Gazetteer, [firsts = [], seconds = [], thirds]: StreetMatch[][]): Found[] {
  const found: Found[] = [];
  for (const first of firsts) {
    for (const second of seconds) {
      for (const third of thirds ?? [undefined]) {
        const spots = third
          ? locateBetween(gazetteer, first.street, second.street, third.street)
          : locateCrossing(gazetteer, first.street, second.street);
        for (const spot of withOwnKeys(spots.map((one) => withTown(gazetteer, one))))
          found.push({
            spot,
            evidence: namesOf(third ? [first, second, third] : [first, second]),
          });
      }
    }
  }
  const asTyped = found.filter(({ evidence }) => evidence.every(({ penalty }) => penalty === 0));
  return asTyped.length && asTyped.every(({ spot }) => spot.penalty <= PENALTY.crossingFromDoors) ? asTyped : found;
}

/** `Mill Rd at Riverside Park`, either way round. */
function whereStreetPassesPlace(gazetteer: Gazetteer, { streets }: Reading, matches: StreetMatch[][]): Found[] {
  return matches.flatMap((found, at) => {
    const isStreetToo = matches[1 - at]?.some(({ penalty }) => penalty <= PENALTY.missingType);
    const places = found.length && !isStreetToo ? gazetteer.places.find(streets[1 - at] ?? []) : [];
    return found.flatMap(({ street, evidence }) =>
      places.flatMap((place) => locateBesidePlace(gazetteer, street, place).map((spot) => ({ spot, evidence }))),
    );
  });
}

function namesOf(matches: StreetMatch[]): Evidence[] {
  const evidence = matches.flatMap((match) => match.evidence);
  return [...evidence, ...creditFor(evidence)];
}

/** What is given back of the doubt about some names, because their streets meet. */
export function creditFor(names: Evidence[], share = CROSSING_CREDIT): Evidence[] {
  const penalty = Math.round(totalPenalty(names) * -share * 100) / 100;
  return penalty ? [{ note: "that the streets meet bears out their names", penalty }] : [];
}
