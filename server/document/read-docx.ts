import { unzipSync } from "fflate";
import mammoth from "mammoth";
import { MEGABYTE } from "../lib/files.ts";
import type { Block, Row, Token } from "./blocks.ts";
import { DocumentError, damaged, tooLarge } from "./errors.ts";
import { MAX_WORD_TEXT_BYTES } from "./limits.ts";
import type { Reading } from "./reading.ts";

/** The part of mammoth's document tree that is read here. */
interface Node {
  type: string;
  children?: Node[];
  value?: string;
  isBold?: boolean;
  checked?: boolean;
  styleName?: string | null;
  isHeader?: boolean;
  colSpan?: number;
  rowSpan?: number;
}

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
  return { format: "docx", blocks: body.flatMap(blocksOf), remarks: [] };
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

function blocksOf(node: Node): Block[] {
  if (node.type === "table") return [{ kind: "table", rows: (node.children ?? []).map(rowOf) }];
  const kind = /^(heading|title)/i.test(node.styleName ?? "") ? "heading" : "paragraph";
  return linesOf(node).map((words) => ({ kind, words }));
}

function rowOf({ children = [], isHeader }: Node): Row {
  return {
    isHeader,
    cells: children.map((cell) => ({ lines: linesOf(cell), columns: cell.colSpan, rows: cell.rowSpan })),
  };
}

function linesOf(root: Node): Token[][] {
  const lines: Token[][] = [[]];
  let open: Token | undefined;
  function visit(node: Node, bold?: boolean): void {
    const ends = node.type === "break" || node.type === "paragraph";
    if (ends) lines.push([]);
    if (ends || node.type === "tab") open = undefined;
    const text = node.type === "checkbox" ? (node.checked ? "☒" : "☐") : (node.value ?? "");
    for (const [piece] of text.matchAll(/\s+|\S+/g)) {
      if (!piece.trim()) open = undefined;
      else if (open) open.text += piece;
      else {
        open = { text: piece, bold };
        lines.at(-1)?.push(open);
      }
    }
    for (const child of node.children ?? []) visit(child, node.isBold ?? bold);
  }
  visit(root);
  return lines.filter(({ length }) => length);
}
