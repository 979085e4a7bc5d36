import { DecodeStream, decodeBuffer } from "encoding-sniffer";

const LONGEST_MARK_BYTES = 3;

/** Bytes to text as a browser does it: a byte-order mark, then the header's charset, then `<meta>`, then UTF-8. */
export function decodeText(bytes: Buffer, charset?: string): string {
  return decodeBuffer(bytes, { defaultEncoding: "utf-8", transportLayerEncodingLabel: charset });
}

/** The same for a stream, by its byte-order mark alone, so that a first line is not kept waiting for more. */
export function decodingStream(): DecodeStream {
  return new DecodeStream({ defaultEncoding: "utf-8", maxBytes: LONGEST_MARK_BYTES });
}
