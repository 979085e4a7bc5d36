import { load } from "cheerio/slim";
import { DocumentPage, type PlacedWord } from "../../document/document-page.ts";
import { placeRecord } from "../../document/place-record.ts";
import type { Sheet } from "../../document/reading.ts";
import { renderSheet } from "../../document/render-sheet.ts";
import { pageOrDocument } from "../../ingest/documents.ts";
import { inPool, READING_A_DOCUMENT } from "../../ingest/threads.ts";
import { maxBy } from "../../lib/collections.ts";
import { groupBy } from "../../lib/group-by.ts";
import { type DataRecord, textsOf } from "../../model/record.ts";
import type { Page } from "../../page/page.ts";
import type { Sql } from "../../store/db/database.ts";
import { piecesIn } from "../../wrapper/rules/text-nodes.ts";
import { inertCopy } from "../teach/inert-copy.ts";
import { DOCUMENT_STYLE, inWidths, placeOf, reachOf, sheetSection, sheetsPage } from "./sheets.ts";

interface Saved {
  url: string;
  bytes: Buffer;
  contentType?: string;
}

const MARK_STYLE = "background: #ffe066 !important; color: #000 !important; scroll-margin: 30vh";

/** A saved page, safe to open in a browser. What it says of this record alone is marked, from `#listing` on. */
export const markedPage = inPool(import.meta.url, mark, READING_A_DOCUMENT);

async function mark(
  sql: Sql,
  { url, bytes, contentType }: Saved,
  record: DataRecord,
): Promise<{ type: "html" | "text"; body: string }> {
  const page = await pageOrDocument(sql, url, bytes, contentType);
  if (page.kind !== "html") return { type: "text", body: page.source };
  const isDocument = page instanceof DocumentPage;
  if (isDocument && page.sheets.length) return { type: "html", body: await markedSheets(page, bytes, record) };
  markRecord(page, record);
  return { type: "html", body: inertCopy(page, false) + (isDocument ? DOCUMENT_STYLE : "") };
}

/** The frame may load nothing, so the pictures are part of it, and only the record's pages have one. */
async function markedSheets(page: DocumentPage, bytes: Buffer, record: DataRecord): Promise<string> {
  const bySheet = groupBy(placeRecord(page, record).words, ({ sheet }) => sheet);
  // A value from the document's head, such as a hearing's date, is not where the record is.
  const main = maxBy([...bySheet], ([, words]) => words.length)?.[0] ?? 1;
  const sections: string[] = [];
  for (const number of [main - 1, main, main + 1].filter((one) => one === main || bySheet.has(one))) {
    const [sheet, words] = [page.sheets[number - 1] as Sheet, bySheet.get(number) ?? ([] as PlacedWord[])];
    const anchor = number === main ? words[words.length >> 1] : undefined;
    const marks = words.map((word, at) => {
      const [{ left, top, bottom }, right] = [word, reachOf(word, words[at + 1])];
      const size = `width: ${inWidths(right - left, sheet)}; height: ${inWidths(bottom - top, sheet)}`;
      return `<mark ${word === anchor ? 'id="listing"' : ""} style="${placeOf(word, sheet)}; ${size}"></mark>`;
    });
    const picture = (await renderSheet(bytes, page, number)).toString("base64");
    sections.push(sheetSection(page.sheets, number, `data:image/png;base64,${picture}`, marks.join("")));
  }
  return sheetsPage(sections.join(""), `mark { position: absolute; mix-blend-mode: multiply; ${MARK_STYLE} }`);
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
