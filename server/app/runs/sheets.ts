import type { PlacedWord } from "../../document/document-page.ts";
import type { Box, Sheet } from "../../document/reading.ts";

/** For a document that is shown as its text and tables. */
export const DOCUMENT_STYLE = `<style>body { font: 14px/1.5 sans-serif; margin: 16px } ul { list-style: none }
table { border-collapse: collapse } td, th { border: 1px solid #ced4da; padding: 2px 6px; vertical-align: top }
.marker { float: left; margin-right: 6px }</style>`;

/** A PDF's pages as pictures, one below another, each with a layer over it that is measured in shares of its width. */
export function sheetsPage(body: string, style: string): string {
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>The document</title><style>
body { margin: 0; padding: 8px 16px; background: #e9ecef; font: 13px sans-serif; color: #343a40 }
body > p { margin: 8px auto; max-width: 1100px }
section { position: relative; container-type: inline-size; max-width: 1100px; margin: 0 auto 12px; background: white;
  box-shadow: 0 1px 4px #0003; overflow: hidden }
section > img { position: absolute; inset: 0; width: 100%; height: 100% }
${style}</style>${body}`;
}

/** `number` counts from 1. `picture` is an address that needs no escaping. */
export function sheetSection(sheets: Sheet[], number: number, picture: string, layer: string): string {
  const { width, height, scan } = sheets[number - 1] as Sheet;
  const caption = `Page ${number} of ${sheets.length}${scan ? ", a scan" : ""}`;
  return `<p>${caption}</p><section style="aspect-ratio: ${width} / ${height}"><img src="${picture}" alt="${caption}" loading="lazy" draggable="false">${layer}</section>`;
}

export function placeOf({ left, top }: Box, sheet: Sheet): string {
  return `left: ${inWidths(left, sheet)}; top: ${inWidths(top, sheet)}`;
}

export function inWidths(points: number, { width }: Sheet): string {
  return `${((100 * points) / width).toFixed(2)}cqw`;
}

/** Its right edge, or the next word's left if only a space is between them, so that a value lights up as one. */
export function reachOf(word: PlacedWord, next: PlacedWord | undefined): number {
  const [height, gap] = [word.bottom - word.top, (next?.left ?? Infinity) - word.right];
  const isNext = next?.sheet === word.sheet && Math.abs(next.top - word.top) < height / 2 && gap > 0 && gap < height;
  return isNext ? next.left : word.right;
}
