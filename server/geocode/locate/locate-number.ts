import type { HouseNumber } from "../../address/house-number.ts";
import { wordsOf } from "../../address/tokens.ts";
import { minBy } from "../../lib/collections.ts";
import type { Gazetteer } from "../index/gazetteer.ts";
import { groupNearby, meanOf, metresFromLines, type Point } from "../index/geometry.ts";
import { type Door, firstDoorFrom, numberingOn, type Section } from "../index/sections.ts";
import { doorPoint, type Spot, type Street, writeAddress } from "../index/street.ts";
import { PENALTY } from "../score/penalties.ts";
import { acrossGap } from "./across-gap.ts";
import { beyondLastDoor, nextToDoor, onShortStreet } from "./extrapolate.ts";
import {
  alongSegment,
  betweenCloseNeighbours,
  betweenDoorsOpposite,
  betweenFarNeighbours,
  doorsAtRangeEnds,
  oppositeRange,
} from "./interpolate.ts";
import { asHundredBlock, inBlock } from "./locate-block.ts";
import type { Search } from "./search.ts";

/** Gives nothing, one spot, or several that are rivals. */
type Locator = (search: Search) => Spot[];

const SURE_LOCATORS: Locator[] = [
  atKnownDoor,
  withinBuilding,
  atDoorWithOtherSuffix,
  atDoorInTypedRange,
  betweenCloseNeighbours,
  alongSegment,
];
/** For a round hundred, these only show where its block starts. */
const ROUGH_LOCATORS: Locator[] = [
  betweenFarNeighbours,
  nextToDoor,
  betweenDoorsOpposite,
  oppositeRange,
  beyondLastDoor,
  acrossGap,
  atRangeWithLostHyphen,
  betweenRanges,
  onShortStreet,
];

/** The entrances and flats of one address can lie this far apart. */
const ONE_SITE_METRES = 250;
/** More doors with one number are flats. */
const MAX_ENTRANCES = 8;
const NEIGHBOURS_HEARD = 4;
const TIE_METRES = 0.5;

export function locateNumber(gazetteer: Gazetteer, section: Section, typed: HouseNumber, unit?: string): Spot[] {
  const search = { gazetteer, section, number: numberingOn(section, typed), unit };
  if (search.number.last === 0) return atDoorZero(search);
  const sure = firstFound(SURE_LOCATORS, search);
  if (sure.length) return sure;
  const rough = firstFound(ROUGH_LOCATORS, search);
  const block = asHundredBlock(search, rough.find(({ precision }) => precision === "interpolated")?.point);
  return block ? [block] : rough;
}

/** `100 block of Mill Rd`. One that has no doors, as beside a park, lies where its middle number would. */
export function locateBlock(gazetteer: Gazetteer, section: Section, typed: HouseNumber): Spot[] {
  const number = numberingOn(section, typed);
  return inBlock({ gazetteer, section, number }, (first) =>
    firstFound([betweenFarNeighbours, acrossGap], { gazetteer, section, number: { ...number, first, last: first } }),
  );
}

/** Assessors give the number 0 to every lot that has none. A real one is its street's only 0, next to a number of one digit. */
function atDoorZero(search: Search): Spot[] {
  const { gazetteer, section, number } = search;
  const [zero, twin] = section.street.zeros;
  if (!zero || twin) return [];
  const point = doorPoint(zero);
  const metresTo = (door: Door): number => gazetteer.ruler.distance(point, door.point);
  const nearest = minBy(section.doors, metresTo);
  if (!nearest || nearest.first >= 10 || metresTo(nearest) > ONE_SITE_METRES) return [];
  return spotsAt(search, [{ ...number, point, attributes: zero.attributes }], "the town's files have this address", 0);
}

function firstFound(locators: Locator[], search: Search): Spot[] {
  for (const locator of locators) {
    const spots = locator(search);
    if (spots.length) return spots;
  }
  return [];
}

export function spotAtDoor(gazetteer: Gazetteer, street: Street, door: Door, note: string, penalty: number): Spot {
  const { point, attributes, prefix, first, suffix } = door;
  const address = writeAddress(street, attributes.number ?? "", gazetteer.vocabulary);
  const key = `${street.key}:${prefix}${first}${suffix.replace("/", "_")}`;
  return { point, precision: "door", address, key, note, penalty, attributes };
}

function atKnownDoor(search: Search): Spot[] {
  const doors = doorsNumbered(search).filter((door) => door.suffix === search.number.suffix);
  return spotsAt(search, doors, "the town's files have this address", 0);
}

function withinBuilding(search: Search): Spot[] {
  const { first } = search.number;
  const doors = search.section.buildings.filter(
    (door) => door.first <= first && first <= door.last && (first === door.last || (first - door.first) % 2 === 0),
  );
  return spotsAt(search, doors, "the number is in this building's range", PENALTY.withinBuilding);
}

/** 31A where the reference has only 31, and the other way round. */
function atDoorWithOtherSuffix(search: Search): Spot[] {
  const doors = doorsNumbered(search);
  const plain = doors.filter((door) => !door.suffix);
  const note = "the town's files have this number, with another letter or none";
  return spotsAt(search, plain.length ? plain : doors, note, PENALTY.otherSuffix);
}

/** 425-429 where the reference has only 427. */
function atDoorInTypedRange(search: Search): Spot[] {
  const { first, last } = search.number;
  if (last === first) return [];
  const door = search.section.doors.find(
    (door) => door.first > first && door.first <= last && (door.first - first) % 2 === 0,
  );
  return spotsAt(search, door ? [door] : [], "this number is in the address's range", PENALTY.otherSuffix);
}

/** 3032 for 30-32, on a street that has those two doors and no number as long. */
function atRangeWithLostHyphen(search: Search): Spot[] {
  const digits = String(search.number.first);
  const [first, last] = [digits.slice(0, digits.length >> 1), digits.slice(digits.length >> 1)].map(Number) as [
    number,
    number,
  ];
  const doorsAt = (value: number): Door[] => doorsNumbered({ ...search, number: { ...search.number, first: value } });
  const isTooLong = digits.length >= 4 && String(search.section.doors.at(-1)?.first).length < digits.length;
  if (!isTooLong || last !== first + 2 || doorsAt(last).length === 0) return [];
  return spotsAt(search, doorsAt(first), `the number is taken for the range ${first}-${last}`, PENALTY.lostHyphen);
}

/** Some towns give each segment only the numbers that it has today, which leaves gaps between the ranges. */
function betweenRanges(search: Search): Spot[] {
  if (search.section.doors.length) return [];
  const section = { ...search.section, doors: doorsAtRangeEnds(search) };
  return firstFound([betweenFarNeighbours, betweenDoorsOpposite, beyondLastDoor], { ...search, section });
}

function doorsNumbered({ section: { doors }, number }: Search): Door[] {
  const found: Door[] = [];
  for (let at = firstDoorFrom(doors, number.first); doors[at]?.first === number.first; at++) {
    if (doors[at]?.prefix === number.prefix) found.push(doors[at] as Door);
  }
  return found;
}

function spotsAt({ gazetteer, section, unit }: Search, doors: Door[], note: string, penalty: number): Spot[] {
  const sites =
    doors.length > 1 ? groupNearby(gazetteer.ruler, preferred(doors, unit), pointOf, ONE_SITE_METRES) : undefined;
  const chosen = sites?.flatMap((site) => mainEntrance(gazetteer, section, site) ?? []) ?? doors;
  const inOrder = chosen.length > 1 ? chosen.filter((door) => isAmongNeighbours(gazetteer, section, door)) : [];
  return (inOrder.length ? inOrder : chosen).map((door) => spotAtDoor(gazetteer, section.street, door, note, penalty));
}

/** A list may have a number twice, once in a wrong place. The right one has a next number, lower or higher, close by. */
function isAmongNeighbours({ ruler }: Gazetteer, { doors }: Section, door: Door): boolean {
  const [from, to] = [firstDoorFrom(doors, door.first), firstDoorFrom(doors, door.first + 1)];
  const next = [...doors.slice(Math.max(0, from - NEIGHBOURS_HEARD), from), ...doors.slice(to, to + NEIGHBOURS_HEARD)];
  return next.some(({ point }) => ruler.distance(point, door.point) <= ONE_SITE_METRES);
}

/** Of the doors that share a number: the flat that was asked for, else the building's own, else all. */
function preferred(doors: Door[], unit: string | undefined): Door[] {
  const label = unit && wordsOf(unit).at(-1);
  const flats = label ? doors.filter(({ attributes }) => wordsOf(attributes.unit ?? "").at(-1) === label) : [];
  const buildings = flats.length ? flats : doors.filter(({ attributes }) => !attributes.unit);
  return buildings.length ? buildings : doors;
}

/** Of the doors of one site: the one on the street or, with no centreline, the one in the middle. */
function mainEntrance({ ruler }: Gazetteer, { segments }: Section, doors: Door[]): Door | undefined {
  const fromStreet = ({ point }: Door): number => metresFromLines(ruler, point, segments);
  if (segments.length && doors.length > 1 && doors.length <= MAX_ENTRANCES) return firstOfNearest(doors, fromStreet);
  const centre = meanOf(doors.map(pointOf));
  return firstOfNearest(doors, (door) => ruler.distance(door.point, centre));
}

/** Two doors are equally far from their middle, and the rounding in a file's coordinates must not choose between them. */
function firstOfNearest(doors: Door[], metresOf: (door: Door) => number): Door | undefined {
  const metres = doors.map(metresOf);
  const least = minBy(metres, (value) => value) ?? 0;
  return doors[metres.findIndex((value) => value <= least + TIE_METRES)];
}

function pointOf(door: Door): Point {
  return door.point;
}
