import { type AnyNode, type Element, isTag } from "domhandler";
import { textContent } from "domutils";
import escaped from "escape-html";
import type { DocumentPage, PlacedWord } from "../../document/document-page.ts";
import type { Sheet } from "../../document/reading.ts";
import { groupBy } from "../../lib/group-by.ts";
import { ancestorsOf } from "../../page/dom.ts";
import { perObject } from "../../wrapper/collections.ts";
import { pieceIndexAt, piecesOf, type TextPiece } from "../../wrapper/rules/text-nodes.ts";
import { inWidths, placeOf, reachOf, sheetSection, sheetsPage } from "../runs/sheets.ts";

/** Each word is an element, and a browser slows down past some tens of thousands. */
export const MAX_SHEETS_SHOWN = 60;
/** Of a letter, against the font's size, in each of the fonts that the style names. */
const LETTER_WIDTH = 0.6;

const STYLE = `:root { --ink: transparent; --pointer: #63e6be } body { user-select: none; cursor: default }
section > span { position: absolute; transform-origin: 0 0; white-space: pre; color: transparent; mix-blend-mode: multiply;
  font-family: "Liberation Mono", "Courier New", "DejaVu Sans Mono", monospace; line-height: 1 }`;

/**
 * A PDF to teach from: pictures of its pages, with each word laid unseen over its place. As in `inertCopy`, a comment
 * before a word gives its offset. Its `data-whole` is what a click on it takes, and its class says how that is set.
 */
export function documentCopy(page: DocumentPage): string {
  const { sheets } = page;
  const bySheet = groupBy(page.words, ({ sheet }) => sheet);
  const sections = sheets.slice(0, MAX_SHEETS_SHOWN).map((sheet, at) => {
    const words: PlacedWord[] = bySheet.get(at + 1) ?? [];
    const layer = words.map((word, n) => wordSpan(page, word, reachOf(word, words[n + 1]), sheet));
    return sheetSection(sheets, at + 1, `sheets/${at + 1}`, layer.join(""));
  });
  const rest =
    sheets.length > MAX_SHEETS_SHOWN
      ? `<p>Only the first ${MAX_SHEETS_SHOWN} pages are shown. All ${sheets.length} are read.</p>`
      : "";
  return sheetsPage(sections.join("") + rest, STYLE);
}

function wordSpan(page: DocumentPage, word: PlacedWord, reach: number, sheet: Sheet): string {
  const piece = piecesOf(page)[pieceIndexAt(page, word.start)] as TextPiece;
  const size = word.bottom - word.top;
  const stretch = (word.right - word.left) / (LETTER_WIDTH * size * [...word.text].length);
  const spacing = inWidths((reach - word.right) / stretch - LETTER_WIDTH * size, sheet);
  const style = `${placeOf(word, sheet)}; font-size: ${inWidths(size, sheet)}; word-spacing: ${spacing}; transform: scaleX(${stretch.toFixed(3)})`;
  return `<span ${attributesOf(piece)} style="${style}"><!--${word.start}-->${escaped(word.text)} </span>`;
}

const attributesOf = perObject(({ node, start, end }: TextPiece): string => {
  const around = ancestorsOf(node);
  const cell = around.find(({ name }) => name === "td");
  const shape = around.slice(0, 3).map((element) => element.name + (element === cell ? columnOf(cell) : ""));
  const heading = cell && headingOver(cell, around);
  const named = heading ? ` data-heading="${escaped(heading)}"` : "";
  return `class="${shape.join("-")}" data-whole="${start} ${end}"${named}`;
});

function columnOf(cell: Element): number {
  return cell.parent?.children.filter(isTag).indexOf(cell) ?? 0;
}

function headingOver(cell: Element, around: Element[]): string | undefined {
  const firstIn = (node: AnyNode | undefined): Element | undefined =>
    node && isTag(node) ? node.children.find(isTag) : undefined;
  const first = firstIn(around.find(({ name }) => name === "table"));
  const heading = (first?.name === "tr" ? first : firstIn(first))?.children.filter(isTag)[columnOf(cell)];
  return heading?.name === "th" ? heading.children.map((child) => textContent(child)).join(" ") : undefined;
}
