import { minBy } from "../../lib/collections.ts";
import { between, boxOf, lengthOf } from "../index/geometry.ts";
import { type Door, numberSpan } from "../index/sections.ts";
import type { Spot } from "../index/street.ts";
import { PENALTY, SAME_PLACE_METRES } from "../score/penalties.ts";
import { acrossTheRoad } from "./interpolate.ts";
import { type Search, spotFor } from "./search.ts";

/** How far past the last known door a number may be placed. */
const MAX_OVERRUN_METRES = 90;
const MAX_OVERRUN_NUMBERS = 40;
/** Of the numbers that the street has: the more of it is numbered, the surer its rate. */
const MAX_OVERRUN_SHARE = 1 / 3;
/** The two sides of a street drift apart in their numbering. */
const MAX_OVERRUN_ACROSS_ROAD = 10;
/** Two doors side by side do not show where the street is heading, so it is read over at least this many numbers. */
const MIN_RUN_UP = 10;
/** Both ends of such a street are the same place as its middle. */
const SHORT_STREET_METRES = 2 * SAME_PLACE_METRES;
/** One or two doors do not show how a street is numbered. */
const MIN_DOORS_TO_OVERRUN = 3;

/** A number a little past the last door, at the mean of the rates at which the street and its end are numbered. */
export function beyondLastDoor(search: Search): Spot[] {
  const { section, number } = search;
  const [lowest, highest] = [section.doors[0]?.first ?? 0, section.doors.at(-1)?.first ?? 0];
  const isPastEnd = number.first < lowest || number.first > highest;
  const maxGap = Math.max(MAX_OVERRUN_NUMBERS, (highest - lowest) * MAX_OVERRUN_SHARE);
  const parity = number.first % 2;
  const sameSide = pastDoorsOfSide(search, parity, maxGap);
  const otherSide = pastDoorsOfSide(search, 1 - parity, isPastEnd ? maxGap : MAX_OVERRUN_ACROSS_ROAD);
  // Past the end of both sides, a pin that stays on the other side is not on another's building.
  const opposite = isPastEnd && !section.segments.length ? otherSide : acrossTheRoad(search, otherSide);
  // A straight line strays from a street that bends, so the shorter guess wins.
  const gapOf = (side: number): number => Math.abs((nearestDoor(search, side)?.first ?? Infinity) - number.first);
  const isOppositeCloser = opposite.length > 0 && gapOf(1 - parity) * 2 < gapOf(parity);
  return isOppositeCloser || sameSide.length === 0 ? opposite : sameSide;
}

/** The next number on a door's own side is the next building, however few doors the street has. */
export function nextToDoor(search: Search): Spot[] {
  const { section, number } = search;
  const door = section.doors.find(
    ({ first, prefix }) => Math.abs(first - number.first) === 2 && prefix === number.prefix,
  );
  if (!door) return [];
  const past = pastDoorsOfSide(search, number.first % 2, 2);
  const note = `placed at number ${door.attributes.number}, next door`;
  return past.length ? past : [spotFor(search, door.point, note, PENALTY.beyondLastDoor, door.attributes)];
}

/** On a street of one short block, a number close to its own is in that block. */
export function onShortStreet(search: Search): Spot[] {
  const { gazetteer, section, number } = search;
  const { segments, street } = section;
  const metres = lengthOf(gazetteer.ruler, segments);
  if (!metres || metres > SHORT_STREET_METRES) return [];
  if ([...section.doors, ...section.ranges].some(({ prefix }) => prefix !== number.prefix)) return [];
  const [lowest, highest] = numberSpan([section]);
  if (Math.max(lowest - number.first, number.first - highest) > MAX_OVERRUN_NUMBERS) return [];
  const [west, south, east, north] = boxOf(segments.flatMap(({ line }) => line));
  const point = between([west, south], [east, north], 0.5);
  const note = "the street lacks this number, but is one short block";
  return [{ point, precision: "block", address: street.label, key: street.key, note, penalty: PENALTY.shortStreet }];
}

function pastDoorsOfSide(search: Search, parity: number, maxGap: number): Spot[] {
  const { gazetteer, section, number } = search;
  const nearest = nearestDoor(search, parity);
  const [lowest, highest] = [section.doors[0], section.doors.at(-1)];
  if (!nearest || !lowest || !highest || section.doors.length < MIN_DOORS_TO_OVERRUN) return [];
  const gap = Math.abs(number.first - nearest.first);
  const inward = doorsOfSide(search, parity).filter(
    ({ first }) => (first - nearest.first) * (number.first - nearest.first) < 0,
  );
  const inner = minBy(inward, ({ first }) => Math.abs(Math.abs(first - nearest.first) - Math.max(gap, MIN_RUN_UP)));
  if (gap > maxGap || !inner) return [];
  const rateOf = (a: Door, b: Door): number => gazetteer.ruler.distance(a.point, b.point) / Math.abs(a.first - b.first);
  const metres = (gap * (rateOf(lowest, highest) + rateOf(inner, nearest))) / 2;
  if (!(metres <= MAX_OVERRUN_METRES)) return [];
  const point = gazetteer.ruler.destination(nearest.point, metres, gazetteer.ruler.bearing(inner.point, nearest.point));
  const note = `placed just past number ${nearest.attributes.number}`;
  return [spotFor(search, point, note, PENALTY.beyondLastDoor, nearest.attributes)];
}

function nearestDoor(search: Search, parity: number): Door | undefined {
  return minBy(doorsOfSide(search, parity), (door) => Math.abs(door.first - search.number.first));
}

function doorsOfSide({ section, number }: Search, parity: number): Door[] {
  return section.doors.filter((door) => door.first % 2 === parity && door.prefix === number.prefix);
}
