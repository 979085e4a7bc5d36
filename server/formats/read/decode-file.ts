import { normalizeEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { getEncoding } from "encoding-sniffer";
import { UsageError } from "../../model/errors.ts";
import { isTextTable } from "../../model/file-formats.ts";

/** The bytes are not text in the encoding that they were read in. */
export class EncodingError extends UsageError {}

/** A file's text, in the encoding that it declares, or else the stated one, or else UTF-8. No byte is passed over. */
export function decodeFile(name: string, bytes: Uint8Array, encoding?: string): string {
  return fileDecoder(name, bytes, encoding)(bytes, false);
}

/** The same for a file that comes in pieces, of which `head` is the first. */
export function fileDecoder(
  name: string,
  head: Uint8Array,
  stated?: string,
): (bytes: Uint8Array, hasMore: boolean) => string {
  if (stated && !normalizeEncoding(stated))
    throw new UsageError(`"${stated}" is not a known encoding. Give one such as windows-1252 or utf-16le.`);
  const encoding = getEncoding(head, { userEncoding: stated, defaultEncoding: "utf-8" });
  const decoder = new TextDecoder(encoding, { fatal: true });
  let linesBefore = 0;
  return (bytes, stream) => {
    try {
      const text = decoder.decode(bytes, { stream });
      if (stream) linesBefore += lineEndsIn(text);
      return text;
    } catch {
      const [sound = ""] = new TextDecoder(encoding).decode(bytes).split(/(?<=[^\ufffd])\ufffd/, 1);
      throw new EncodingError(
        `${name} is not ${encoding} text (row ${linesBefore + lineEndsIn(sound) + 1}). Save it as ${isTextTable(name) ? '"CSV UTF-8"' : "UTF-8"}, or add --encoding windows-1252.`,
      );
    }
  };
}

/** A file's next copy may be saved as UTF-8, which the last copy's encoding would garble without a sign. */
export function withLastEncoding<T>(last: string | undefined, read: (encoding?: string) => Promise<T>): Promise<T> {
  return read().catch((error) => (last && error instanceof EncodingError ? read(last) : Promise.reject(error)));
}

function lineEndsIn(text: string): number {
  return text.match(/\r\n?|\n/g)?.length ?? 0;
}
