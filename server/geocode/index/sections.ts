import type { HouseNumber } from "../../address/house-number.ts";
import { firstIndexWhere, flatMap } from "../../lib/collections.ts";
import { append, groupBy } from "../../lib/group-by.ts";
import type { Gazetteer } from "./gazetteer.ts";
import { between, type Point, type Ruler } from "./geometry.ts";
import { areCompound, type Numbering, numberingOf, parseHouseNumber } from "./numbering.ts";
import { doorPoint, type Segment, type Street } from "./street.ts";
import type { Towns } from "./towns.ts";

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
  /** The letters that lead its numbers, as in `N100`. */
  prefix: string;
  /** The segment's, with the postcode and the town of this side. */
  attributes: Record<string, string>;
}

/** A connected part of a street in one town. Namesakes in different places are different sections. */
export interface Section {
  street: Street;
  /** Set where the reference has more than one. */
  town?: string;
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

type Part = Pick<Section, "town" | "doors" | "ranges" | "segments">;

/** Parts of a street in the same or in touching cells of this size are connected. */
const CELL_METRES = 300;
const CELLS_PER_COLUMN = 2 ** 18;
const NEIGHBOURS = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => x * CELLS_PER_COLUMN + y));
const RANGE_COLUMNS = [
  ["left", "leftFrom", "leftTo"],
  ["right", "rightFrom", "rightTo"],
  ["both", "from", "to"],
] as const;

const worked = new WeakMap<Street, Section[]>();

/** Worked out on first use: a table of addresses touches few of a city's streets. */
export function sectionsOf(street: Street, gazetteer: Gazetteer): Section[] {
  let sections = worked.get(street);
  if (!sections) {
    sections = divide(street, gazetteer);
    worked.set(street, sections);
  }
  return sections;
}

function divide(street: Street, { vocabulary, ruler, towns, hasCompoundNumbers }: Gazetteer): Section[] {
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
  const numberIn = (text?: string): Numbering | undefined => {
    const number = text?.startsWith("-") ? undefined : read(text);
    return number && numberingOf(number, isCompound);
  };
  return flatMap(connect(ruler, doors, street.segments), (part) => {
    const ranges = flatMap(part.segments, (segment) => rangesOf(segment, numberIn));
    return byTown(towns, { ...part, ranges }).map(({ town, doors, ranges, segments }) => ({
      street,
      town,
      isCompound,
      twins,
      doors: doors.sort((a, b) => a.first - b.first),
      buildings: doors.filter((door) => door.last > door.first),
      ranges,
      segments,
    }));
  });
}

/** A road that runs on into the next town may be numbered afresh there. */
function byTown(towns: Towns, { doors, ranges, segments }: Part): Part[] {
  const middle = ({ line }: Segment): Point => between(line[0] as Point, line.at(-1) as Point, 0.5);
  const doorsIn = groupBy(doors, (door) => towns.of(door.point, door.attributes));
  const rangesIn = groupBy(ranges, (range) => towns.of(middle(range.segment), range.attributes));
  const segmentsIn = groupBy(segments, (segment) => towns.of(middle(segment), segment.attributes));
  return [...new Set([...doorsIn.keys(), ...rangesIn.keys(), ...segmentsIn.keys()])].map((town) => {
    const own = rangesIn.get(town) ?? [];
    const lines = new Set([...(segmentsIn.get(town) ?? []), ...own.map(({ segment }) => segment)]);
    return { town, doors: doorsIn.get(town) ?? [], ranges: own, segments: [...lines] };
  });
}

/** A number as its street means it. A leading zero is only padding, unless the street has both 042 and 42. */
export function numberingOn(street: Pick<Section, "isCompound" | "twins">, number: HouseNumber): Numbering {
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
function rangesOf(segment: Segment, numberIn: (text?: string) => Numbering | undefined): NumberRange[] {
  return RANGE_COLUMNS.flatMap(([side, fromColumn, toColumn]) => {
    const [start, end] = [numberIn(segment.attributes[fromColumn]), numberIn(segment.attributes[toColumn])];
    const [from, to] = [start?.first ?? 0, end?.first ?? 0];
    if (!from && !to) return [];
    const opensAtZero = Math.max(from, to) < 100;
    const lowest = opensAtZero ? Math.max(from, to) % 2 : Math.max(from, to);
    const prefix = start?.prefix || end?.prefix || "";
    return {
      segment,
      side,
      from: from || lowest,
      to: to || lowest,
      prefix,
      attributes: attributesOfSide(segment, side),
    };
  });
}

export function attributesOfSide({ attributes }: Segment, side: NumberRange["side"]): Record<string, string> {
  const [postcode, town] = [attributes[`${side}Postcode`], attributes[`${side}Town`]];
  return postcode || town ? { ...attributes, ...(postcode && { postcode }), ...(town && { town }) } : attributes;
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

/** The lowest and the highest number on some sections. With no numbers, Infinity and -Infinity. */
export function numberSpan(sections: Section[]): [number, number] {
  let [lowest, highest] = [Infinity, -Infinity];
  for (const { doors, ranges } of sections) {
    lowest = Math.min(lowest, doors[0]?.first ?? Infinity);
    highest = Math.max(highest, doors.at(-1)?.last ?? -Infinity);
    for (const { from, to } of ranges) {
      lowest = Math.min(lowest, from, to);
      highest = Math.max(highest, from, to);
    }
  }
  return [lowest, highest];
}
