import escaped from "escape-html";
import type { Json } from "../../page/embedded-json.ts";
import { Page } from "../../page/page.ts";

const STYLE = `body { font: 14px/1.5 monospace; margin: 16px } p { margin: 0 } dl, ol { margin: 0; padding: 0 }
dl { display: grid; grid-template-columns: max-content 1fr; column-gap: 12px } dt { color: #565e66 } dd { margin: 0 }
li { list-style: none } li + li:has(dl) { border-top: 1px solid #ccc; margin-top: 6px; padding-top: 6px }`;

/** JSON or plain text as a page whose values can be clicked. */
export function asHtml(page: Page): Page {
  if (page.kind === "html") return page;
  const lines = (): string[] => page.source.split("\n").map((line) => `<p>${escaped(line) || "<br>"}</p>`);
  const body = page.kind === "json" ? outline(page.json) : lines().join("");
  return new Page(page.url, `<!doctype html><style>${STYLE}</style>${body}`);
}

function outline(json: Json): string {
  if (Array.isArray(json)) return `<ol>${json.map((item) => `<li>${outline(item)}</li>`).join("")}</ol>`;
  if (json === null || typeof json !== "object") return escaped(String(json ?? ""));
  const rows = Object.entries(json).map(([key, value]) => `<dt>${escaped(key)}</dt><dd>${outline(value)}</dd>`);
  return `<dl>${rows.join("")}</dl>`;
}
