import { Page } from "../page/page.ts";
import type { Span } from "../page/visible-text.ts";
import type { Block, Token } from "./blocks.ts";
import { layOut } from "./layout/lay-out.ts";
import type { Box, Reading, Sheet, Word } from "./reading.ts";
import { writeHtml } from "./write-html.ts";

/** A word of a PDF, with its place both in `page.visible.text` and on its sheet. */
export interface PlacedWord extends Span, Box {
  text: string;
  /** The page's number, from 1. */
  sheet: number;
  /** From 0 to 100. Only a word that was read from a scan has one. */
  confidence?: number;
}

/** A PDF or a Word document, as the HTML of the structure that a reader sees. */
export class DocumentPage extends Page {
  readonly format: Reading["format"];
  /** A Word document has none, since it has no fixed pages. */
  readonly sheets: Sheet[];
  /** Whole sentences on what could not be read. */
  readonly remarks: string[];
  readonly #tokens: Token[];
  #words?: PlacedWord[];

  constructor(url: string, reading: Reading, blocks: Block[]) {
    const { html, tokens } = writeHtml(blocks);
    super(url, html, "html", true);
    this.format = reading.format;
    this.sheets = reading.format === "pdf" ? reading.sheets : [];
    this.isScanned = this.sheets.some(({ scan }) => scan);
    this.remarks = reading.remarks.map((remark) => `${url}: ${remark}`);
    this.#tokens = tokens;
  }

  /** In the order of the visible text. A Word document has none. */
  get words(): PlacedWord[] {
    this.#words ??= this.sheets.length ? placeWords(this.#tokens as Word[], this.sheets, this.visible.text) : [];
    return this.#words;
  }
}

/** The cheap step. The same reading always gives the same page, whatever was taught on it. */
export function documentPage(url: string, reading: Reading): DocumentPage {
  return new DocumentPage(url, reading, reading.format === "pdf" ? layOut(reading.sheets) : reading.blocks);
}

function placeWords(words: Word[], sheets: Sheet[], visible: string): PlacedWord[] {
  const sheetOf = new Map(sheets.flatMap((sheet, n) => sheet.words.map((word) => [word, n + 1] as const)));
  let end = 0;
  return words.map((word) => {
    const { text, left, top, right, bottom, confidence } = word;
    const start = visible.indexOf(text, end);
    end = start + text.length;
    return { text, start, end, sheet: sheetOf.get(word) as number, left, top, right, bottom, confidence };
  });
}
