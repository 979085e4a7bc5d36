import { constants, inflateSync } from "node:zlib";
import { MEGABYTE } from "../../lib/files.ts";
import { codeOf } from "../../model/errors.ts";

/** How much of a stream's dictionary is looked at. */
const DICTIONARY_BYTES = 200;
const MAX_CHECKED_BYTES = 8 * MEGABYTE;
const MAX_CHECKED_IN_ALL = 200 * MEGABYTE;
/** The dictionary of a page's drawing has only these two keys. A font's or a picture's has more. */
const DRAWING =
  /obj\s*<<\s*(?:\/Filter\s*\[?\s*\/FlateDecode\s*\]?\s*\/Length [\d R]+|\/Length [\d R]+\s*\/Filter\s*\[?\s*\/FlateDecode\s*\]?)\s*>>\s*$/;

/** PDFium would show what there is of a download that broke off, with no word about the rest. */
export function isCutShort(bytes: Buffer): boolean {
  const end = bytes.lastIndexOf("%%EOF");
  return end < 0 || bytes.includes(" obj", end);
}

/** It would also stop in silence where a page's drawing will not unpack. An encrypted file cannot be checked. */
export function hasScrambledPage(bytes: Buffer): boolean {
  let checked = 0;
  for (let at = bytes.indexOf("stream"); at >= 0 && checked < MAX_CHECKED_IN_ALL; ) {
    const end = bytes.indexOf("endstream", at);
    if (end < 0) return false;
    if (DRAWING.test(bytes.toString("latin1", Math.max(at - DICTIONARY_BYTES, 0), at))) {
      const start =
        at + "stream\n".length + +(bytes[at + "stream".length] === 13 && bytes[at + "stream\r".length] === 10);
      try {
        checked += inflateSync(bytes.subarray(start, end), {
          finishFlush: constants.Z_SYNC_FLUSH,
          maxOutputLength: MAX_CHECKED_BYTES,
        }).length;
      } catch (error) {
        if (codeOf(error) === "Z_DATA_ERROR" && end - start > 2) return true;
        checked += MAX_CHECKED_BYTES;
      }
    }
    at = bytes.indexOf("stream", end + "endstream".length);
  }
  return false;
}
