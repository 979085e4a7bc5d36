import type { Block, Cell, Row, Token } from "./blocks.ts";

const ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

/** The HTML, and its words in order. It holds no other text, no link and no script. */
export function writeHtml(document: Block[]): { html: string; tokens: Token[] } {
  const tokens: Token[] = [];

  function inline(words: Token[], marksBold = true): string {
    let html = "";
    let isBold = false;
    for (const word of words) {
      const bold = marksBold && word.bold === true;
      html += `${isBold && !bold ? "</b>" : ""}${html && " "}${bold && !isBold ? "<b>" : ""}${escaped(word.text)}`;
      isBold = bold;
      tokens.push(word);
    }
    return isBold ? `${html}</b>` : html;
  }

  function cell({ lines, columns = 1, rows = 1 }: Cell, { isHeader, isHeading }: Row): string {
    const tag = isHeader ? "th" : "td";
    const spans = `${columns > 1 ? ` colspan="${columns}"` : ""}${rows > 1 ? ` rowspan="${rows}"` : ""}`;
    const text = isHeader ? inline(lines.flat(), false) : lines.map((line) => inline(line)).join("<br>");
    return `<${tag}${spans}>${isHeading ? `<h2>${text}</h2>` : text}</${tag}>`;
  }

  function block(one: Block, n: number, all: Block[]): string {
    switch (one.kind) {
      case "gap":
        return "<hr>";
      case "heading":
        return `<h2>${inline(one.words, false)}</h2>`;
      case "paragraph":
        return `<p>${inline(one.words)}</p>`;
      case "table":
        return `<table>${one.rows.map((row) => `<tr>${row.cells.map((each) => cell(each, row)).join("")}</tr>`).join("")}</table>`;
      case "item": {
        const item = `<li>${one.marker.length ? `<span class="marker">${inline(one.marker, false)}</span>` : ""}${one.blocks.map(block).join("")}</li>`;
        return `${all[n - 1]?.kind === "item" ? "" : "<ul>"}${item}${all[n + 1]?.kind === "item" ? "" : "</ul>"}`;
      }
    }
  }

  return { html: `<html><body>${document.map(block).join("")}</body></html>`, tokens };
}

function escaped(text: string): string {
  return /[&<>]/.test(text) ? text.replace(/[&<>]/g, (character) => ESCAPES[character] as string) : text;
}
