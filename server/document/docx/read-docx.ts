import { unzipSync } from "fflate";
import mammoth from "mammoth";
import { MEGABYTE } from "../../lib/files.ts";
import { DocumentError, damaged, tooLarge } from "../errors.ts";
import { nestItems } from "../layout/items.ts";
import { MAX_WORD_TEXT_BYTES } from "../limits.ts";
import type { Reading } from "../reading.ts";
import { flowOf } from "./flow.ts";
import { holds, linesOf, type Node } from "./text.ts";

export async function readDocx(name: string, bytes: Buffer): Promise<Reading> {
  let body: Node[] = [];
  try {
    checkSize(name, bytes);
    // The tree is all that is wanted, so mammoth is left nothing to convert, and opens no picture.
    const transformDocument = (document: Node): Node => {
      body = document.children ?? [];
      return { ...document, children: [] };
    };
    await mammoth.convertToHtml({ buffer: bytes }, { transformDocument, includeEmbeddedStyleMap: false });
  } catch (error) {
    throw error instanceof DocumentError ? error : damaged(name);
  }
  const root = { type: "document", children: body };
  const blocks = nestItems(flowOf(body));
  const remarks = [
    ...(holds(root, "noteReference") ? ["Its footnotes were left out."] : []),
    ...(holds(root, "image") && !linesOf(root).length
      ? ["It holds only pictures. Save it as a PDF, to have them read as scans."]
      : []),
  ];
  return { format: "docx", blocks, remarks };
}

function checkSize(name: string, bytes: Buffer): void {
  let total = 0;
  const filter = (file: { name: string; originalSize: number }): boolean => {
    if (/\.(xml|rels)$/i.test(file.name)) total += file.originalSize;
    return false;
  };
  unzipSync(bytes, { filter });
  if (total > MAX_WORD_TEXT_BYTES) {
    throw tooLarge(name, `unpacks to more than the limit of ${MAX_WORD_TEXT_BYTES / MEGABYTE} MB of text`);
  }
}
