import type { Token } from "../blocks.ts";

/** The part of mammoth's document tree that is read here. */
export interface Node {
  type: string;
  children?: Node[];
  value?: string;
  isBold?: boolean;
  checked?: boolean;
  styleName?: string | null;
  numbering?: { level: string; isOrdered: boolean } | null;
  /** In twentieths of a point. */
  indent?: { start: string | null; hanging: string | null };
  isHeader?: boolean;
  colSpan?: number;
  rowSpan?: number;
}

/** A node's lines, each as the stretches of words that its tabs part. A word may be written in several runs. */
export function linesOf(root: Node): Token[][][] {
  const lines: Token[][][] = [[[]]];
  let open: Token | undefined;
  function visit(node: Node, bold?: boolean): void {
    if (node.type === "break" || node.type === "paragraph") lines.push([[]]);
    if (node.type === "tab") lines.at(-1)?.push([]);
    if (["break", "paragraph", "tab"].includes(node.type)) open = undefined;
    const text = node.type === "checkbox" ? (node.checked ? "☒" : "☐") : (node.value ?? "");
    for (const [piece] of text.replaceAll("\u00ad", "").matchAll(/\s+|\S+/g)) {
      if (!piece.trim()) open = undefined;
      else if (open) open.text += piece;
      else {
        open = { text: piece, bold };
        lines.at(-1)?.at(-1)?.push(open);
      }
    }
    for (const child of node.children ?? []) visit(child, node.isBold ?? bold);
  }
  visit(root);
  return lines.map((line) => line.filter(({ length }) => length)).filter(({ length }) => length);
}

export function holds(node: Node, type: string): boolean {
  return node.children?.some((child) => child.type === type || holds(child, type)) ?? false;
}
