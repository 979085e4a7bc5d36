import type { Block, Token } from "./blocks.ts";

/** Raise it when the same file would give another `Reading`, so that kept readings are made again. */
export const READER_VERSION = 6;

/** What is costly to get from a document. It is plain JSON, and may be kept. */
export type Reading =
  { format: "pdf"; sheets: Sheet[]; remarks: string[] } | { format: "docx"; blocks: Block[]; remarks: string[] };

/** In points from the top left corner of a sheet that is upright and straight. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** One page of a PDF. A `Page` is the whole document. */
export interface Sheet {
  width: number;
  height: number;
  /** Quarter turns clockwise that set its text upright. */
  turns: number;
  /** Set if it was read by OCR. The slant is what straightening undid, clockwise. */
  scan?: { slantDegrees: number };
  /** In the order that they were drawn. */
  words: Word[];
  /** Level and upright lines, as boxes with no thickness. */
  rules: Box[];
  /** In the order that they were drawn. */
  shades: Shade[];
}

/** An area with a colour behind the text. */
export interface Shade extends Box {
  /** As 0xRRGGBB. */
  colour: number;
}

/** Its box is as high as its type is large, whatever its letters. */
export interface Word extends Box, Token {
  /** The file has a typed space between this word and the one drawn before it. */
  spaced?: boolean;
  /** From 0 to 100, on a scan. */
  confidence?: number;
}

/** The share of a word's box that is above its baseline. */
export const ASCENT = 0.8;
