import { minBy } from "../../lib/collections.ts";
import type { Gazetteer } from "../index/gazetteer.ts";
import { between, meanOf, type Point } from "../index/geometry.ts";
import type { Section } from "../index/sections.ts";
import { type Spot, type Street, writeAddress } from "../index/street.ts";
import { PENALTY } from "../score/penalties.ts";
import { locateCrossing } from "./locate-crossing.ts";
import type { Search } from "./search.ts";

const NUMBERS_IN_BLOCK = 100;
/** The middle of a longer stretch between two cross streets says too little. */
const MAX_BLOCK_METRES = 500;
/** One door does not show how far its hundred reaches. */
const MIN_POINTS_IN_BLOCK = 2;
/** A round hundred may mean its whole block or the corner at which that starts, so its pin keeps near to both. */
const INTO_BLOCK_METRES = 40;

/** The middle of the numbers 100 to 199: of those that the street has, or else as `estimate` places one. */
export function inBlock({ gazetteer, section, number }: Search, estimate: (value: number) => Spot[]): Spot[] {
  const low = number.first - (number.first % NUMBERS_IN_BLOCK);
  const known = pointsInBlock(gazetteer, section, low);
  const middle = low + NUMBERS_IN_BLOCK / 2;
  const points = known.length ? known : [middle, middle + 1].flatMap(estimate).map(({ point }) => point);
  return points.length ? [middleOfBlock(gazetteer, section.street, low, points)] : [];
}

/** Police and clerks write `2200 Mill Rd` for the 2200 block. It has the id of the number, as if interpolated. */
export function asHundredBlock({ gazetteer, section, number }: Search, start: Point | undefined): Spot | undefined {
  const { first, last, prefix, suffix } = number;
  const { ruler, vocabulary } = gazetteer;
  if (first % NUMBERS_IN_BLOCK || last !== first || prefix || suffix || !vocabulary.numberFirst) return undefined;
  const points = pointsInBlock(gazetteer, section, first);
  const isAtCorner = section.doors.some((door) => door.first > first && door.first < first + NUMBERS_IN_BLOCK / 4);
  if (points.length < (isAtCorner ? 1 : MIN_POINTS_IN_BLOCK)) return undefined;
  const block = middleOfBlock(gazetteer, section.street, first, points);
  // Where a hundred numbers run on for longer, they are not a block.
  if (points.some((point) => ruler.distance(point, block.point) > MAX_BLOCK_METRES / 2)) return undefined;
  const corner = start ?? (points[0] as Point);
  const point = between(corner, block.point, Math.min(1, INTO_BLOCK_METRES / ruler.distance(corner, block.point)));
  const note = `the street has no number ${first}, so it is taken for its block`;
  return { ...block, point, key: `${section.street.key}:${first}`, note, penalty: PENALTY.hundredBlock };
}

function pointsInBlock(gazetteer: Gazetteer, section: Section, low: number): Point[] {
  const isInBlock = (value: number): boolean => value >= low && value < low + NUMBERS_IN_BLOCK;
  const ranges = section.ranges.filter(({ from, to }) => isInBlock((from + to) / 2));
  return ranges.length
    ? ranges.map(({ segment }) => middleOfLine(gazetteer, segment.line))
    : section.doors.filter((door) => isInBlock(door.first)).map((door) => door.point);
}

function middleOfBlock(gazetteer: Gazetteer, street: Street, low: number, points: Point[]): Spot {
  const address = writeAddress(street, `${low}-${low + NUMBERS_IN_BLOCK - 1}`, gazetteer.vocabulary);
  return blockSpot(onStreet(gazetteer, street, meanOf(points)), address, `${street.key}:block-${low}`);
}

/** `Mill Rd between Elm St and Oak St`. */
export function locateBetween(gazetteer: Gazetteer, street: Street, one: Street, other: Street): Spot[] {
  const address = `${street.label} (${one.label} - ${other.label})`;
  const key = [street.key, ...[one.key, other.key].sort()].join(":");
  return locateCrossing(gazetteer, street, one).flatMap((start) =>
    locateCrossing(gazetteer, street, other)
      .filter((end) => gazetteer.ruler.distance(start.point, end.point) <= MAX_BLOCK_METRES)
      .map((end) => blockSpot(onStreet(gazetteer, street, between(start.point, end.point, 0.5)), address, key)),
  );
}

/** The point of a street that is nearest to a named place, if the street passes it. */
export function locateBesidePlace(gazetteer: Gazetteer, street: Street, place: Spot): Spot[] {
  const point = onStreet(gazetteer, street, place.point);
  if (point === place.point) return [];
  const [address, key] = [`${street.label} (${place.address})`, `${street.key}:${place.key}`];
  const note = `placed where the street passes ${place.address}`;
  return [{ point, precision: "block", address, key, note, penalty: place.penalty + PENALTY.besidePlace }];
}

/** The street alone: a point on it near its middle. */
export function locateSection(gazetteer: Gazetteer, { street, town, doors, segments }: Section): Spot {
  const middle = doors[doors.length >> 1];
  const point = middle?.point ?? middleOfLine(gazetteer, segments[segments.length >> 1]?.line ?? []);
  const note = "only the street is known";
  return {
    point,
    precision: "street",
    address: street.label,
    note,
    penalty: PENALTY.streetOnly,
    attributes: middle?.attributes,
    town,
  };
}

function blockSpot(point: Point, address: string, key: string): Spot {
  return { point, precision: "block", address, key, note: "placed in the middle of the block", penalty: PENALTY.block };
}

function middleOfLine({ ruler }: Gazetteer, line: Point[]): Point {
  return ruler.along(line, ruler.lineDistance(line) / 2);
}

function onStreet({ ruler }: Gazetteer, street: Street, point: Point): Point {
  const feet = street.segments.map(({ line }) => ruler.pointOnLine(line, point).point);
  const foot = minBy(feet, (candidate) => ruler.distance(candidate, point));
  return foot && ruler.distance(foot, point) <= MAX_BLOCK_METRES / 2 ? foot : point;
}
