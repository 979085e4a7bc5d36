import type { HouseNumber } from "../../address/house-number.ts";
import { firstIndexWhere, flatMap } from "../../lib/collections.ts";
import { append } from "../../lib/group-by.ts";
import type { Gazetteer } from "./gazetteer.ts";
import type { Point, Ruler } from "./geometry.ts";
import { areCompound, type Numbering, numberingOf, parseHouseNumber } from "./numbering.ts";
import { doorPoint, type Segment, type Street } from "./street.ts";

export interface Door extends Numbering {
  point: Point;
  attributes: Record<string, string>;
}

/** The numbers on one side of a segment, in the order in which its line is drawn. */
export interface NumberRange {
  segment: Segment;
  /** `both` where a file gives one range for the two sides. */
  side: "left" | "right" | "both";
  from: number;
  to: number;
}

/** A connected part of a street. Namesakes in different parts of town are different stretches. */
export interface Stretch {
  street: Street;
  isCompound: boolean;
  /** The numbers that the street has both with a leading zero and without. */
  twins: Set<number>;
  /** In order of number. */
  doors: Door[];
  /** The doors that span a range of numbers. */
  buildings: Door[];
  ranges: NumberRange[];
  segments: Segment[];
}

/** Parts of a street in the same or in touching cells of this size are connected. */
const CELL_METRES = 300;
const CELLS_PER_COLUMN = 2 ** 18;
const NEIGHBOURS = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => x * CELLS_PER_COLUMN + y));
const RANGE_COLUMNS = [
  ["left", "leftFrom", "leftTo"],
  ["right", "rightFrom", "rightTo"],
  ["both", "from", "to"],
] as const;

const worked = new WeakMap<Street, Stretch[]>();

/** Worked out on first use: a table of addresses touches few of a city's streets. */
export function stretchesOf(street: Street, gazetteer: Gazetteer): Stretch[] {
  let stretches = worked.get(street);
  if (!stretches) {
    stretches = divide(street, gazetteer);
    worked.set(street, stretches);
  }
  return stretches;
}

function divide(street: Street, { vocabulary, ruler, hasCompoundNumbers }: Gazetteer): Stretch[] {
  const read = (text?: string): HouseNumber | undefined => (text ? parseHouseNumber(text, vocabulary) : undefined);
  const numbers = street.doors.map(({ attributes }) => read(attributes.number));
  const ends = flatMap(street.segments, ({ attributes }) => RANGE_COLUMNS.map(([, from]) => read(attributes[from])));
  const isCompound = hasCompoundNumbers || areCompound([...numbers, ...ends].filter((number) => number !== undefined));
  const twins = twinsAmong(numbers);
  const doors: Door[] = [];
  for (const [at, entry] of street.doors.entries()) {
    const number = numbers[at];
    if (!number) continue;
    const { first, last, suffix, prefix } = numberingOn({ isCompound, twins }, number);
    doors.push({ first, last, suffix, prefix, point: doorPoint(entry), attributes: entry.attributes });
  }
  const numberIn = (text?: string): number => {
    const number = text?.startsWith("-") ? undefined : read(text);
    return number ? numberingOf(number, isCompound).first : 0;
  };
  return connect(ruler, doors, street.segments).map((part) => ({
    street,
    isCompound,
    twins,
    doors: part.doors.sort((a, b) => a.first - b.first),
    buildings: part.doors.filter((door) => door.last > door.first),
    ranges: flatMap(part.segments, (segment) => rangesOf(segment, numberIn)),
    segments: part.segments,
  }));
}

/** A number as its street means it. A leading zero is only padding, unless the street has both 042 and 42. */
export function numberingOn(street: Pick<Stretch, "isCompound" | "twins">, number: HouseNumber): Numbering {
  const numbering = numberingOf(number, street.isCompound);
  return number.isPadded && street.twins.has(number.value) ? { ...numbering, prefix: `${number.prefix}0` } : numbering;
}

function twinsAmong(numbers: (HouseNumber | undefined)[]): Set<number> {
  const [padded, twins] = [new Set<number>(), new Set<number>()];
  for (const number of numbers) if (number?.isPadded) padded.add(number.value);
  for (const number of numbers) if (number && !number.isPadded && padded.has(number.value)) twins.add(number.value);
  return twins;
}

/** Files write 0 or -1 for a side with no numbers. */
function rangesOf(segment: Segment, numberIn: (text?: string) => number): NumberRange[] {
  return RANGE_COLUMNS.flatMap(([side, fromColumn, toColumn]) => {
    const [from, to] = [numberIn(segment.attributes[fromColumn]), numberIn(segment.attributes[toColumn])];
    if (!from && !to) return [];
    const opensAtZero = Math.max(from, to) < 100;
    const lowest = opensAtZero ? Math.max(from, to) % 2 : Math.max(from, to);
    return { segment, side, from: from || lowest, to: to || lowest };
  });
}

function connect(ruler: Ruler, doors: Door[], segments: Segment[]): { doors: Door[]; segments: Segment[] }[] {
  const [width, height] = ruler.offset([0, 0], CELL_METRES, CELL_METRES);
  const cellOf = ([lon, lat]: Point): number => Math.floor(lon / width) * CELLS_PER_COLUMN + Math.floor(lat / height);
  const links = new Map<number, number[]>();
  for (const door of doors) links.set(cellOf(door.point), []);
  for (const { line } of segments) {
    const cells = [...new Set(line.map(cellOf))];
    for (const cell of cells) {
      append(links, cell, cells[0] as number);
      append(links, cells[0] as number, cell);
    }
  }
  const partOf = new Map<number, { doors: Door[]; segments: Segment[] }>();
  for (const start of links.keys()) {
    const part = { doors: [], segments: [] };
    const open = [start];
    for (const cell of open) {
      if (partOf.has(cell) || !links.has(cell)) continue;
      partOf.set(cell, part);
      open.push(...NEIGHBOURS.map((step) => cell + step), ...(links.get(cell) ?? []));
    }
  }
  for (const door of doors) partOf.get(cellOf(door.point))?.doors.push(door);
  for (const segment of segments) partOf.get(cellOf(segment.line[0] as Point))?.segments.push(segment);
  return [...new Set(partOf.values())];
}

/** The index of the first door whose number is not below a value. */
export function firstDoorFrom(doors: Door[], value: number): number {
  return firstIndexWhere(doors, (door) => door.first >= value);
}

/** The lowest and the highest number on some stretches. With no numbers, Infinity and -Infinity. */
export function numberSpan(stretches: Stretch[]): [number, number] {
  let [lowest, highest] = [Infinity, -Infinity];
  for (const { doors, ranges } of stretches) {
    lowest = Math.min(lowest, doors[0]?.first ?? Infinity);
    highest = Math.max(highest, doors.at(-1)?.last ?? -Infinity);
    for (const { from, to } of ranges) {
      lowest = Math.min(lowest, from, to);
      highest = Math.max(highest, from, to);
    }
  }
  return [lowest, highest];
}
