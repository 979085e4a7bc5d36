import { load } from "cheerio/slim";
import { inPool, READING_A_PAGE } from "../../ingest/threads.ts";
import { type DataRecord, textsOf } from "../../model/record.ts";
import type { Page } from "../../page/page.ts";
import { readPage } from "../../page/page.ts";
import type { Sql } from "../../store/db/database.ts";
import { piecesIn } from "../../wrapper/rules/text-nodes.ts";
import { inertCopy } from "../teach/inert-copy.ts";

interface Saved {
  url: string;
  bytes: Buffer;
  contentType?: string;
}

const MARK_STYLE = "background: #ffe066 !important; color: #000 !important; scroll-margin: 30vh";

/** A saved page, safe to open in a browser. What it says of this record alone is marked, from `#listing` on. */
export const markedPage = inPool(import.meta.url, mark, READING_A_PAGE);

function mark(_: Sql, { url, bytes, contentType }: Saved, record: DataRecord): { type: "html" | "text"; body: string } {
  const page = readPage(url, bytes, contentType);
  if (page.kind !== "html") return { type: "text", body: page.source };
  markRecord(page, record);
  return { type: "html", body: inertCopy(page, false) };
}

function markRecord(page: Page, record: DataRecord): void {
  const { text } = page.visible;
  const pieces = textsOf(record).flatMap((value) => {
    const start = text.indexOf(value);
    return start >= 0 && start === text.lastIndexOf(value) ? piecesIn(page, { start, end: start + value.length }) : [];
  });
  const $ = load(page.dom);
  for (const [index, { node }] of [...new Set(pieces)].sort((a, b) => a.start - b.start).entries()) {
    $(node).wrap($("<mark>").attr({ style: MARK_STYLE, ...(index === 0 && { id: "listing" }) }));
  }
}
