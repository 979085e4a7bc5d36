import { minBy } from "../../lib/collections.ts";
import { between, type Point, type Ruler } from "../index/geometry.ts";
import { writeNumber } from "../index/numbering.ts";
import { attributesOfSide, type Door, firstDoorFrom, type NumberRange } from "../index/sections.ts";
import type { Spot } from "../index/street.ts";
import { PENALTY } from "../score/penalties.ts";
import { type Search, spotFor } from "./search.ts";

/** Doors this close place a number better than a segment's range does, since ranges are often padded. */
const CLOSE_NEIGHBOURS_METRES = 120;
const FAR_NEIGHBOURS_METRES = 400;
/** From a centreline to the doors beside it. */
const SETBACK_METRES = 10;
/** Doors further than this from a centreline do not face it. */
const MAX_SETBACK_METRES = 90;
/** From a door to the one that faces it. */
const ROAD_METRES = 30;
/** Two doors this far apart show which way a street runs. */
const HEADING_METRES = 60;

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
  const { ranges } = search.section;
  return ranges.flatMap((range) => {
    const { from, to, side, segment } = range;
    const isAlone = !ranges.some((other) => other !== range && other.segment === segment);
    if (prefix !== range.prefix || !isAlone || first <= Math.min(from, to) || first >= Math.max(from, to)) return [];
    const facing: NumberRange = { ...range, side: side === "left" ? "right" : "left" };
    const point = beside(search.gazetteer.ruler, facing, (first - from) / (to - from));
    const note = `placed across the road from the numbers ${from} to ${to}`;
    return spotFor(
      search,
      point,
      note,
      PENALTY.interpolated + PENALTY.farNeighbours,
      attributesOfSide(segment, facing.side),
    );
  });
}

export function alongSegment(search: Search): Spot[] {
  const { first, prefix } = search.number;
  const spots: Spot[] = [];
  for (const range of search.section.ranges) {
    const { from, to } = range;
    if (prefix !== range.prefix || first < Math.min(from, to) || first > Math.max(from, to)) continue;
    if (range.side !== "both" && from % 2 === to % 2 && from % 2 !== first % 2) continue;
    const point = pointInRange(search.gazetteer.ruler, range, first);
    const note = `placed along the segment numbered ${from} to ${to}`;
    spots.push(spotFor(search, point, note, PENALTY.interpolated, range.attributes));
  }
  return spots;
}

function betweenNeighbours(search: Search, parity: number, maxMetres: number, penalty: number): Spot[] {
  const { gazetteer, section, number } = search;
  const at = firstDoorFrom(section.doors, number.first);
  const [below, above] = [nextDoor(search, at - 1, -1, parity), nextDoor(search, at, 1, parity)];
  if (!below || !above || gazetteer.ruler.distance(below.point, above.point) > maxMetres) return [];
  const point = between(below.point, above.point, (number.first - below.first) / (above.first - below.first));
  const note = `placed between numbers ${below.attributes.number} and ${above.attributes.number}`;
  return [spotFor(search, point, note, penalty, below.attributes)];
}

function nextDoor(
  { section: { doors }, number }: Search,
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

/** Moves spots found among the numbers of the other side over the road. Where that is not known to be, there are none. */
export function acrossTheRoad(search: Search, spots: Spot[]): Spot[] {
  return spots.flatMap((spot) => {
    const point = search.section.segments.length
      ? overCentreline(search, spot.point)
      : towardsOwnSide(search, spot.point);
    return point ? { ...spot, point, note: `${spot.note}, across the road` } : [];
  });
}

function overCentreline({ gazetteer: { ruler }, section }: Search, from: Point): Point | undefined {
  const feet = section.segments.map(({ line }) => ruler.pointOnLine(line, from).point);
  const foot = minBy(feet, (point) => ruler.distance(point, from));
  if (!foot || ruler.distance(foot, from) > MAX_SETBACK_METRES) return undefined;
  return ruler.destination(foot, SETBACK_METRES, ruler.bearing(from, foot));
}

/** With no centreline, the nearest door of the number's own side shows on which hand of the other side's row that lies. */
function towardsOwnSide({ gazetteer: { ruler }, section, number }: Search, from: Point): Point | undefined {
  const isOwn = ({ first }: Door): boolean => first % 2 === number.first % 2;
  const opposite = section.doors.filter((door) => !isOwn(door));
  const headingAt = (point: Point): { from: Point; bearing: number } | undefined => {
    const near = minBy(opposite, (door) => ruler.distance(door.point, point));
    const far = near && minBy(opposite, (door) => Math.abs(ruler.distance(door.point, near.point) - HEADING_METRES));
    if (!far || far.first === near.first) return undefined;
    return { from: near.point, bearing: ruler.bearing(near.point, far.point) + (far.first < near.first ? 180 : 0) };
  };
  const own = minBy(section.doors.filter(isOwn), (door) => ruler.distance(door.point, from));
  const [here, there] = [headingAt(from), own && headingAt(own.point)];
  if (!own || !here || !there) return undefined;
  const hand = Math.sign(Math.sin(((ruler.bearing(there.from, own.point) - there.bearing) * Math.PI) / 180));
  return ruler.destination(from, ROAD_METRES, here.bearing + hand * 90);
}

/** The first and the last number of each range, as doors, to place the numbers that fall between ranges. */
export function doorsAtRangeEnds({ gazetteer, section }: Search): Door[] {
  const doors = section.ranges.flatMap((range) =>
    [range.from, range.to].map((first) => {
      const attributes = { ...range.attributes, number: writeNumber(first, section.isCompound) };
      return {
        first,
        last: first,
        suffix: "",
        prefix: range.prefix,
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
