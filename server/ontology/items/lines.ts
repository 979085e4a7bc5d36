import { type AnyNode, type Element, isTag } from "domhandler";
import { groupBy } from "../../lib/group-by.ts";
import type { Page } from "../../page/page.ts";
import { mainStretches } from "../boundaries/tag-tree.ts";
import type { Stretch } from "../read-record.ts";
import { matchSpans, type Span } from "../spans.ts";

/** A line of a page's text, a label with its value, or a row of a table. */
export interface Line extends Span {
  /** What is read for it. In a row, each cell follows its column's heading. */
  stretches: Stretch[];
  /** The ways in which it begins, such as `numbered 1.` or `tag h3`. The lines that open a list's items share one. */
  openings: string[];
  /** Those of them that number it, or else that make it a list's item or a table's row. */
  marks: string[];
  isListed: boolean;
  /** It is listed, and no table's row: the rows of one case may each be a label and its value. */
  isNumbered: boolean;
  isHeading: boolean;
}

const NUMBERING =
  /^(?:(?:agenda )?item[ #-]{0,3}(?:no\.? ?)?\d+\w?\b|\d{1,2}(?:\.\d{1,2})+\.?(?=\s|$)|\(?(?:\d{1,3}[a-z]?|[a-z]|[ivx]{2,5})[.)](?=\s|$)|[•▪◦·*–-](?=\s))/i;
const LISTED_TAGS = /^(?:li|tr|dt)$/;
const OPENING_TAGS = /^(?:h[1-6]|li|tr|dt|table|section|article|details|div|p|b|strong)$/;
/** A longer row lays out the page, and holds lines of its own. */
const MAX_ROW_LENGTH = 1500;
const MAX_LABEL_LENGTH = 30;

export function linesOf(page: Page): Line[] {
  const { text, spans } = page.visible;
  const placed = [...spans].flatMap(([node, span]) => (isTag(node) ? { node, ...trimmed(text, span) } : []));
  const opening = groupBy(placed, ({ start }) => start);
  const lines: Line[] = [];
  let readTo = 0;
  for (const span of mainStretches(page, "top").flatMap((stretch) => textLinesIn(text, stretch))) {
    if (span.start < readTo) continue;
    const elements = opening.get(span.start) ?? [];
    const row = elements.find(({ node, start, end }) => node.name === "tr" && end - start <= MAX_ROW_LENGTH);
    const stretches = row ? cellsOf(page, row.node) : [span];
    const last = lines.at(-1);
    readTo = row?.end ?? span.end;
    if (last && !row && awaitsValue(text.slice(last.start, last.end))) {
      Object.assign(last, { end: span.end, stretches: [...last.stretches, span] });
      continue;
    }
    const words = text.slice(span.start, readTo);
    const tags = elements.map(({ node }) => node).filter(({ name }) => OPENING_TAGS.test(name) || name === "hr");
    const numbering = numberingOf(words);
    const marks = numbering.length ? numbering : tags.filter(({ name }) => LISTED_TAGS.test(name)).map(tagOpeningOf);
    lines.push({
      start: span.start,
      end: readTo,
      stretches,
      openings: [...numbering, ...tags.map(tagOpeningOf), `word ${firstWordOf(words)}`, "any"],
      marks,
      isListed: marks.length > 0,
      isNumbered: numbering.length > 0 || tags.some(({ name }) => name === "li"),
      isHeading: tags.some(({ name }) => /^h\d$/.test(name)),
    });
  }
  return lines;
}

function trimmed(text: string, { start, end }: Span): Span {
  return { start: /\s/.test(text.charAt(start)) ? start + 1 : start, end };
}

function textLinesIn(text: string, { start, end }: Span): Span[] {
  return matchSpans(/\S[^\n]*/g, text.slice(start, end)).map((line) => ({
    start: start + line.start,
    end: start + line.end,
  }));
}

/** An item's number or a short label may stand on a line of its own. */
function awaitsValue(line: string): boolean {
  return (
    NUMBERING.exec(line)?.[0] === line ||
    (line.length <= MAX_LABEL_LENGTH && /^\S+( \S+)?:$/.test(line) && !/s:$/i.test(line))
  );
}

function numberingOf(line: string): string[] {
  const [number] = NUMBERING.exec(line) ?? [];
  const roman = number && /^\(?[ivx]+[.)]$/i.test(number) ? [`numbered ${shapeOf(number).replace(/a/i, "i")}`] : [];
  // "I." may be either, and one of them leads to better items.
  return number ? [...roman, ...(/[ivx]{2}/i.test(number) ? [] : [`numbered ${shapeOf(number)}`])] : [];
}

function firstWordOf(line: string): string {
  const [word = ""] = line.split(/\s/, 1);
  return /\d/.test(word) ? shapeOf(word) : word.toLowerCase();
}

function shapeOf(word: string): string {
  return word
    .replace(/\p{Lu}+/gu, "A")
    .replace(/\p{Ll}+/gu, "a")
    .replace(/\d+/g, "1");
}

function tagOpeningOf(element: Element): string {
  let depth = 0;
  for (let node = element.parent; node; node = node.parent) if (isTag(node) && node.name === element.name) depth++;
  return `tag ${element.name} ${depth} ${element.attribs.class?.trim().split(/\s+/)[0] ?? ""}`;
}

function cellsOf(page: Page, row: Element): Stretch[] {
  const { text, spans } = page.visible;
  const cellsIn = (node: AnyNode | undefined): Element[] => (node && isTag(node) ? node.children.filter(isTag) : []);
  const spanOf = (cell: Element | undefined): Span[] => {
    const span = cell && spans.get(cell);
    return span && span.end > span.start ? [trimmed(text, span)] : [];
  };
  const [cells, headings] = [cellsIn(row), cellsIn(firstRowBeside(row))];
  // Two columns with no headings are labels and their values.
  const isHeaded = headings.every(({ name }) => name === "th") || headings.length > 2;
  const hasCaptions = isHeaded && headings[0] !== cells[0] && headings.length === cells.length;
  return cells.flatMap((cell, at) => {
    const captions = hasCaptions
      ? spanOf(headings[at]).filter(({ start, end }) => end - start <= MAX_LABEL_LENGTH)
      : [];
    const isCaption = captions.every(({ start, end }) => !/\d/.test(text.slice(start, end)));
    return spanOf(cell).flatMap((span) => [...(isCaption ? captions.map((one) => ({ ...one, isCaption })) : []), span]);
  });
}

function firstRowBeside(row: Element): Element | undefined {
  let table = row.parent;
  while (table && isTag(table) && table.name !== "table") table = table.parent;
  const first = table?.children.find((child) => isTag(child) && /^(?:tr|thead|tbody)$/.test(child.name));
  return first && isTag(first) && first.name !== "tr" ? first.children.find(isTag) : (first as Element | undefined);
}
