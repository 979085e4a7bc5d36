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

/** Sections, their items, and the cases within one of those. */
const MAX_DEPTH = 3;
const MAX_OPENINGS_TRIED = 8;
/** Two paragraphs with an address each may well be about one case. */
const MIN_UNLISTED_BARE_ITEMS = 3;
const WORTH_OF_A_SCRAP = -0.1;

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
  if (part.some(({ names }) => names) || (first?.isListed && first.hasBareAddress)) return true;
  return part.some(({ hasBareAddress }) => hasBareAddress) && factsIn(part) > 1;
}

function factsIn(part: ReadLine[]): number {
  return new Set(part.flatMap(({ facts }) => facts)).size;
}

/** Where each kind of opening would cut. Marked ones come first, and so win a tie. */
function cutsOf(part: ReadLine[]): number[][] {
  const uses = part.flatMap((line, at) => (at ? line.openings.map((opening) => ({ opening, at })) : []));
  const cuts = [...groupBy(uses, ({ opening }) => opening).values()].map((same) => same.map(({ at }) => at));
  const distinct = [...new Map(cuts.map((starts) => [starts.join(), starts])).values()];
  const share = (starts: number[], has: (line: ReadLine) => boolean): number =>
    starts.filter((at) => has(part[at] as ReadLine)).length / starts.length;
  const marked = (starts: number[]): number => share(starts, ({ isListed, isHeading }) => isListed || isHeading);
  const telling = (starts: number[]): number =>
    starts.length * (marked(starts) + share(starts, ({ facts }) => facts.length > 0));
  return distinct
    .sort((a, b) => telling(b) - telling(a))
    .slice(0, MAX_OPENINGS_TRIED)
    .sort((a, b) => marked(b) - marked(a) || a.length - b.length);
}

/**
 * What has few facts beside full items, such as a neighbour's address in an item's second paragraph, is a scrap,
 * unless it is numbered or listed as they are.
 */
function worthOf(items: Item[], lines: ReadLine[]): number {
  const fullest = items.reduce((most, { facts }) => Math.max(most, facts), 0);
  const isFull = ({ facts }: Item): boolean => 2 * facts > fullest;
  const marksOf = ({ from }: Item): string[] => lines[from]?.marks ?? [];
  const usual = new Set(items.filter(isFull).flatMap(marksOf));
  const counts = (item: Item): boolean => isFull(item) || marksOf(item).some((mark) => usual.has(mark));
  return items.reduce((sum, item) => sum + (counts(item) ? item.facts ** 2 : WORTH_OF_A_SCRAP), 0);
}
