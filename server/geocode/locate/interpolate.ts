import { minBy } from "../../lib/collections.ts";
import { between, type Point, type Ruler } from "../index/geometry.ts";
import { writeNumber } from "../index/numbering.ts";
import type { Spot } from "../index/street.ts";
import { type Door, firstDoorFrom, type NumberRange } from "../index/stretches.ts";
import { PENALTY } from "../score/penalties.ts";
import { type Search, spotFor } from "./search.ts";

/** Doors this close place a number better than a segment's range does, since ranges are often padded. */
const CLOSE_NEIGHBOURS_METRES = 120;
const FAR_NEIGHBOURS_METRES = 400;
/** From a centreline to the doors beside it. */
const SETBACK_METRES = 10;
/** Doors further than this from a centreline do not face it. */
const MAX_SETBACK_METRES = 90;

export function betweenCloseNeighbours(search: Search): Spot[] {
  return betweenNeighbours(search, search.number.first % 2, CLOSE_NEIGHBOURS_METRES, PENALTY.interpolated);
}

export function betweenFarNeighbours(search: Search): Spot[] {
  const penalty = PENALTY.interpolated + PENALTY.farNeighbours;
  const parity = search.number.first % 2;
  return betweenNeighbours(search, parity, FAR_NEIGHBOURS_METRES, penalty);
}

export function betweenDoorsOpposite(search: Search): Spot[] {
  const penalty = PENALTY.interpolated + PENALTY.farNeighbours;
  return acrossTheRoad(
    search,
    betweenNeighbours(search, 1 - (search.number.first % 2), FAR_NEIGHBOURS_METRES, penalty),
  );
}

/** Where a segment has numbers on one side only, the numbers between them face them. */
export function oppositeRange(search: Search): Spot[] {
  const { first, prefix } = search.number;
  const { ranges } = search.stretch;
  return ranges.flatMap((range) => {
    const { from, to, side, segment } = range;
    const isAlone = !ranges.some((other) => other !== range && other.segment === segment);
    if (prefix || !isAlone || first <= Math.min(from, to) || first >= Math.max(from, to)) return [];
    const facing: NumberRange = { ...range, side: side === "left" ? "right" : "left" };
    const point = beside(search.gazetteer.ruler, facing, (first - from) / (to - from));
    const note = `placed across the road from the numbers ${from} to ${to}`;
    return spotFor(search, point, note, PENALTY.interpolated + PENALTY.farNeighbours, sideAttributes(facing));
  });
}

export function alongSegment(search: Search): Spot[] {
  const { first, prefix } = search.number;
  const spots: Spot[] = [];
  for (const range of prefix ? [] : search.stretch.ranges) {
    const { from, to } = range;
    if (first < Math.min(from, to) || first > Math.max(from, to)) continue;
    if (range.side !== "both" && from % 2 === to % 2 && from % 2 !== first % 2) continue;
    const point = pointInRange(search.gazetteer.ruler, range, first);
    const note = `placed along the segment numbered ${from} to ${to}`;
    spots.push(spotFor(search, point, note, PENALTY.interpolated, sideAttributes(range)));
  }
  return spots;
}

function betweenNeighbours(search: Search, parity: number, maxMetres: number, penalty: number): Spot[] {
  const { gazetteer, stretch, number } = search;
  const at = firstDoorFrom(stretch.doors, number.first);
  const [below, above] = [nextDoor(search, at - 1, -1, parity), nextDoor(search, at, 1, parity)];
  if (!below || !above || gazetteer.ruler.distance(below.point, above.point) > maxMetres) return [];
  const point = between(below.point, above.point, (number.first - below.first) / (above.first - below.first));
  const note = `placed between numbers ${below.attributes.number} and ${above.attributes.number}`;
  return [spotFor(search, point, note, penalty, below.attributes)];
}

function nextDoor(
  { stretch: { doors }, number }: Search,
  from: number,
  step: number,
  parity: number,
): Door | undefined {
  for (let at = from; at >= 0 && at < doors.length; at += step) {
    const door = doors[at] as Door;
    if (door.first % 2 === parity && door.prefix === number.prefix) return door;
  }
  return undefined;
}

/** Moves spots found among the numbers of the other side over the centreline. With no centreline, there are none. */
export function acrossTheRoad({ gazetteer: { ruler }, stretch }: Search, spots: Spot[]): Spot[] {
  return spots.flatMap((spot) => {
    const feet = stretch.segments.map(({ line }) => ruler.pointOnLine(line, spot.point).point);
    const foot = minBy(feet, (point) => ruler.distance(point, spot.point));
    if (!foot || ruler.distance(foot, spot.point) > MAX_SETBACK_METRES) return [];
    const point = ruler.destination(foot, SETBACK_METRES, ruler.bearing(spot.point, foot));
    return { ...spot, point, note: `${spot.note}, across the road` };
  });
}

/** The first and the last number of each range, as doors, to place the numbers that fall between ranges. */
export function doorsAtRangeEnds({ gazetteer, stretch }: Search): Door[] {
  const doors = stretch.ranges.flatMap((range) =>
    [range.from, range.to].map((first) => {
      const attributes = { ...sideAttributes(range), number: writeNumber(first, stretch.isCompound) };
      return {
        first,
        last: first,
        suffix: "",
        prefix: "",
        point: pointInRange(gazetteer.ruler, range, first),
        attributes,
      };
    }),
  );
  return doors.sort((a, b) => a.first - b.first);
}

/** Each number has its share of the side, so the first and the last stand clear of the corners. */
function pointInRange(ruler: Ruler, range: NumberRange, value: number): Point {
  return beside(ruler, range, (Math.abs(value - range.from) + 1) / (Math.abs(range.to - range.from) + 2));
}

function beside(ruler: Ruler, { segment: { line }, side }: NumberRange, share: number): Point {
  const metres = ruler.lineDistance(line) * share;
  const point = ruler.along(line, metres);
  if (side === "both") return point;
  const bearing = ruler.bearing(ruler.along(line, metres - 1), ruler.along(line, metres + 1));
  return ruler.destination(point, SETBACK_METRES, bearing + (side === "left" ? -90 : 90));
}

function sideAttributes({ segment: { attributes }, side }: NumberRange): Record<string, string> {
  const postcode = attributes[side === "left" ? "leftPostcode" : "rightPostcode"];
  return postcode ? { ...attributes, postcode } : attributes;
}
