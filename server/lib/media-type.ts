import { MIMEType } from "node:util";

/** Reads a Content-Type. A header that was sent twice arrives joined by a comma, and browsers go by the last. */
export function mediaTypeOf(header = ""): MIMEType | undefined {
  try {
    return new MIMEType(header.split(/,\s*(?=\w+\/)/).at(-1) ?? "");
  } catch {
    return undefined;
  }
}
