import { MEGABYTE } from "../lib/files.ts";

/** A Word file's text is read whole, into a tree some fifty times its size. */
export const MAX_WORD_TEXT_BYTES = 30 * MEGABYTE;
export const MAX_SHEETS = 2000;
export const MAX_WORDS = 1_000_000;
/** Ten times a page of small print. */
export const MAX_SHEET_CHARACTERS = 200_000;
export const MAX_SCANNED_SHEETS = 100;
export const SHEET_TIME_LIMIT_MS = 30_000;
/** For a whole document, with its scans. */
export const DOCUMENT_TIME_LIMIT_MS = 15 * 60_000;
