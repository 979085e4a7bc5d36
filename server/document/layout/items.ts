import type { Block, Item, Table, Token } from "../blocks.ts";
import { countsOf } from "./tally.ts";
import { type Marker, markersOf } from "./wording.ts";

/** A paragraph, before it is known what it belongs to. */
export interface Text {
  kind: "text";
  words: Token[];
  /** Its indent, in points. */
  left: number;
  /** It is set as a heading is, in bold or in larger type. */
  standsOut: boolean;
  isSetApart: boolean;
  /** A tab follows its first word. */
  isTabbed?: boolean;
  /** A word processor's own numbering, which is not among the words. */
  marker?: Marker;
}

interface Open {
  item: Item;
  marker: Marker;
  left: number;
}

/** In points. Numbers may be set flush right, so that `10.` begins before `9.`. */
const SAME_INDENT = 9;
const MAX_DEPTH = 8;
/** A figure this large may end a sentence, and opens an item only next to its neighbour in the count. */
const LEAST_YEAR = 1000;

/** Puts each numbered or bulleted item together with what stands under it, and tells headings from paragraphs. */
export function nestItems(flow: (Text | Table)[]): Block[] {
  const blocks: Block[] = [];
  const open: Open[] = [];
  const markers = chooseMarkers(flow);
  const wordingOf = ({ words }: Text): string => words.map(({ text }) => text).join(" ");
  const headings = countsOf(flow.flatMap((part) => (part.kind === "text" && part.standsOut ? wordingOf(part) : [])));
  const add = (block: Block): number => (open.at(-1)?.item.blocks ?? blocks).push(block);
  const closeWhile = (test: (one: Open) => boolean): void => {
    while (open.length && test(open.at(-1) as Open)) open.pop();
  };
  for (const [n, part] of flow.entries()) {
    const marker = markers[n];
    if (part.kind === "table") add(part);
    else if (marker) {
      const sibling = siblingAmong(open, marker, part.left);
      if (sibling >= 0) open.length = sibling;
      else
        closeWhile(
          (one) =>
            one.left > part.left + SAME_INDENT ||
            open.length >= MAX_DEPTH ||
            (marker.number !== undefined && one.marker.number === undefined && one.left > part.left - SAME_INDENT),
        );
      const words = part.words.slice(marker.length);
      const item: Item = {
        kind: "item",
        marker: part.words.slice(0, marker.length),
        blocks: words.length ? [{ kind: "paragraph", words }] : [],
      };
      add(item);
      open.push({ item, marker, left: part.left });
    } else {
      // A heading that each item has, such as "Recommendation", is a part of it.
      const next = markers[n + 1];
      const opensSection =
        part.standsOut && headings.get(wordingOf(part)) === 1 && (part.isSetApart || next?.number === 1);
      closeWhile(
        (one) =>
          part.left < one.left - SAME_INDENT ||
          (opensSection &&
            one.item.blocks.length > 0 &&
            (part.left < one.left + SAME_INDENT || (next?.number === 1 && next.style === one.marker.style))) ||
          (one.marker.number === undefined && part.left < one.left + SAME_INDENT),
      );
      if (part.isSetApart && blocks.length && !open.length) add({ kind: "gap" });
      add({ kind: part.standsOut && !open.length ? "heading" : "paragraph", words: part.words });
    }
  }
  return blocks;
}

/** Of the open items, the one of the same list: at the same indent or, in a list that is carelessly set, the number before. */
function siblingAmong(open: Open[], { style, number }: Marker, left: number): number {
  const level = open.findLastIndex((one) => one.marker.style === style && Math.abs(one.left - left) <= SAME_INDENT);
  const before = open.findLastIndex(
    (one) => one.marker.style === style && one.marker.number === (number ?? 0) - 1 && left < one.left + 4 * SAME_INDENT,
  );
  return level >= 0 ? level : before;
}

/** `A. Smith` and `10.5 acres` open no item: a letter or an odd figure does so only next to its neighbour in the count. */
function chooseMarkers(flow: (Text | Table)[]): (Marker | undefined)[] {
  const options = flow.map((part) =>
    part.kind === "table" ? [] : part.marker ? [part.marker] : [...markersOf(part.words), ...bareNumber(part)],
  );
  const all = new Set(options.flat().map(({ style, number }) => `${style} ${number}`));
  const last = new Map<string, number | undefined>();
  return options.map((own, n) => {
    const follows = ({ style, number = 0 }: Marker): boolean => last.get(style) === number - 1;
    const leads = ({ style, number = 0 }: Marker): boolean =>
      all.has(`${style} ${number + 1}`) && (number === 1 || /1/.test(style));
    const isPlain = ({ style, number, length }: Marker): boolean =>
      !length ||
      number === undefined ||
      style === "item" ||
      (/^\(?1[.)]$/.test(style) && number < LEAST_YEAR && (flow[n] as Text).words.length > 1) ||
      (number === 1 && (flow[n] as Text).isTabbed === true && style !== "1");
    const marker = own.find(follows) ?? own.find(leads) ?? own.find(isPlain);
    if (marker) last.set(marker.style, marker.number);
    return marker;
  });
}

function bareNumber({ words, isTabbed }: Text): Marker[] {
  const text = words[0]?.text ?? "";
  return isTabbed && /^\d{1,3}$/.test(text) ? [{ length: 1, style: "1", number: Number(text) }] : [];
}
