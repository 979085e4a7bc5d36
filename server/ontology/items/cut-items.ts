import { firstIndexWhere } from "../../lib/collections.ts";
import { groupBy } from "../../lib/group-by.ts";
import type { Line } from "./lines.ts";

/** A line, with what the ontology finds in it. */
export interface ReadLine extends Line {
  /** The keys of the fields that a record has once, or is located by, and that no heading gives. */
  facts: string[];
  /** It has a record's first field, or an address that something says is the record's. */
  names: boolean;
  /** It has a keyword of the heading. */
  announces: boolean;
  /** It has an address that nothing says is anyone's. */
  hasBareAddress: boolean;
}

/** From the first line up to, but not including, the second. */
export interface Item {
  from: number;
  to: number;
  facts: number;
}

/** Stands among the facts for whichever field locates a record. */
export const SITE = "locatedAt";

/** Sections, their items, and the cases within one of those. */
const MAX_DEPTH = 3;
const MAX_OPENINGS_TRIED = 8;
/** Two paragraphs with an address each may well be about one case. */
const MIN_UNLISTED_BARE_ITEMS = 3;
const WORTH_OF_A_SCRAP = -0.1;
/** Decides between cuts that find the same facts, for the one whose items begin where their facts do. */
const WORTH_OF_A_CLEAR_START = 0.01;

/**
 * Finds a list's items among lines. Each kind of opening is tried, and tried again within its parts. An item is worth
 * the square of its facts, so that one whole item beats its halves, and two items beat their union.
 */
export function cutItems(lines: ReadLine[]): Item[] {
  const known = new Map<string, Item[]>();
  const announcing = lines.findIndex(({ announces, names, isListed }) => announces || names || isListed);
  const lastOfHeading = lines[announcing]?.announces && !lines[announcing].isListed ? announcing : 0;

  function bestIn(from: number, to: number, depth: number): Item[] {
    const key = `${from} ${to} ${depth}`;
    if (!known.has(key)) known.set(key, choose(from, to, depth));
    return known.get(key) as Item[];
  }

  function choose(from: number, to: number, depth: number): Item[] {
    const part = lines.slice(from, to);
    let best: Item[] = from > lastOfHeading && isItem(part) ? [{ from, to, facts: factsIn(part) }] : [];
    const naming = part.filter((line) => line.names || line.hasBareAddress).length;
    if (depth === MAX_DEPTH || naming <= best.length) return best;
    for (const starts of cutsOf(part)) {
      const edges = [0, ...starts, part.length].map((at) => from + at);
      const items = edges.slice(1).flatMap((end, n) => bestIn(edges[n] as number, end, depth + 1));
      const isMarked = starts.every((at) => part[at]?.isListed || part[at]?.isHeading);
      const isThin = !isMarked && items.length < MIN_UNLISTED_BARE_ITEMS && items.every(({ facts }) => facts < 2);
      if (!isThin && worthOf(items, lines) > worthOf(best, lines)) best = items;
    }
    return best;
  }

  return bestIn(0, lines.length, 0);
}

/** A bare address makes an item only at the head of a listed one, since letterheads and footers have addresses too. */
function isItem(part: ReadLine[]): boolean {
  const [first] = part;
  if (startsTooEarly(part) || runsIntoNext(part)) return false;
  if (part.some(({ names }) => names) || (first?.isListed && first.hasBareAddress)) return true;
  return part.some(({ hasBareAddress }) => hasBareAddress) && factsIn(part) > 1;
}

/** A listed line with an address, that says more than the first address's lines did, begins another item. */
function startsTooEarly(part: ReadLine[]): boolean {
  const located = part.findIndex(({ facts }) => facts.includes(SITE));
  const next = part.findIndex(({ facts, isListed }, at) => at > located && isListed && facts.includes(SITE));
  return next > 0 && factsIn(part.slice(next, next + 1)) > factsIn(part.slice(0, next));
}

/** A numbered line that names a case opens an item, unless it is a level below the line that opened this one. */
function runsIntoNext([first, ...rest]: ReadLine[]): boolean {
  const isAbove = ({ marks }: ReadLine): boolean =>
    Boolean(
      (first?.isHeading && first.facts.length) ||
        (first?.isListed && !marks.some((mark) => first.marks.includes(mark))),
    );
  return rest.some((line) => line.names && line.isNumbered && !isAbove(line));
}

function factsIn(part: ReadLine[]): number {
  return new Set(part.flatMap(({ facts }) => facts)).size;
}

/** Where each kind of opening would cut, for the kinds that best give one address or case to each part. */
function cutsOf(part: ReadLine[]): number[][] {
  const uses = part.flatMap((line, at) => (at ? line.openings.map((opening) => ({ opening, at })) : []));
  const cuts = [...groupBy(uses, ({ opening }) => opening).values()].map((same) => same.map(({ at }) => at));
  const naming = part.flatMap(({ names, hasBareAddress }, at) => (names || hasBareAddress ? at : []));
  const rated = [...new Map(cuts.map((starts) => [starts.join(), starts])).values()].map((starts) => {
    const marked = starts.filter((at) => part[at]?.isListed || part[at]?.isHeading).length / starts.length;
    const isFilled = (start: number, n: number): boolean =>
      (naming[firstIndexWhere(naming, (at) => at >= start)] ?? Infinity) < (starts[n + 1] ?? part.length);
    return { starts, marked, promise: ((1 + marked) * starts.filter(isFilled).length ** 2) / starts.length };
  });
  // Of two that give the same items, the first wins.
  return rated
    .sort((a, b) => b.promise - a.promise)
    .slice(0, MAX_OPENINGS_TRIED)
    .sort((a, b) => b.marked - a.marked || a.starts.length - b.starts.length)
    .map(({ starts }) => starts);
}

/**
 * What has few facts beside full items, such as a neighbour's address in an item's second paragraph, is a scrap,
 * unless it is numbered or listed as they are.
 */
function worthOf(items: Item[], lines: ReadLine[]): number {
  const fullest = items.reduce((most, { facts }) => Math.max(most, facts), 0);
  const isFull = ({ facts }: Item): boolean => 2 * facts > fullest;
  const marksOf = ({ from }: Item): string[] => lines[from]?.marks ?? [];
  const startsClearly = (item: Item): boolean => marksOf(item).length > 0 && lines[item.from]?.facts.length !== 0;
  const usual = new Set(items.filter((item) => isFull(item) && startsClearly(item)).flatMap(marksOf));
  const counts = (item: Item): boolean => isFull(item) || marksOf(item).some((mark) => usual.has(mark));
  const worth = (item: Item): number => item.facts ** 2 + (startsClearly(item) ? WORTH_OF_A_CLEAR_START : 0);
  return items.reduce((sum, item) => sum + (counts(item) ? worth(item) : WORTH_OF_A_SCRAP), 0);
}
