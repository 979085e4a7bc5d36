import { Element } from "domhandler";
import { appendChild, prepend } from "domutils";
import type { Response } from "express";
import { inertCopy } from "../../app/teach/inert-copy.ts";
import { type DataRecord, textsOf } from "../../model/record.ts";
import type { Page } from "../../page/page.ts";
import { piecesIn } from "../../wrapper/rules/text-nodes.ts";

// A saved page keeps its inline look, but has no origin, runs nothing and loads nothing.
const POLICY = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:";
const MARK_STYLE = "background: #ffe066 !important; color: #000 !important; scroll-margin: 30vh";

/** Sends a page that is safe to open in a browser. What it says of this record alone is marked, from `#listing` on. */
export function sendSavedPage(response: Response, page: Page, record: DataRecord): void {
  response.set("content-security-policy", POLICY);
  if (page.kind !== "html") return void response.type("text").send(page.source);
  markRecord(page, record);
  response.type("html").send(inertCopy(page, false));
}

function markRecord(page: Page, record: DataRecord): void {
  const { text } = page.visible;
  const pieces = textsOf(record).flatMap((value) => {
    const start = text.indexOf(value);
    return start >= 0 && start === text.lastIndexOf(value) ? piecesIn(page, { start, end: start + value.length }) : [];
  });
  for (const [index, { node }] of [...new Set(pieces)].sort((a, b) => a.start - b.start).entries()) {
    const mark = new Element("mark", { style: MARK_STYLE, ...(index === 0 && { id: "listing" }) });
    prepend(node, mark);
    appendChild(mark, node);
  }
}
