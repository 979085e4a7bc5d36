import { DocumentPage } from "../../document/document-page.ts";
import { renderSheet } from "../../document/render-sheet.ts";
import { inPool, READING_A_PAGE } from "../../ingest/threads.ts";
import { NotFoundError } from "../../model/errors.ts";
import type { Sql } from "../../store/db/database.ts";
import { readTeachingPage } from "../../store/sources/teaching-pages.ts";
import { DOCUMENT_STYLE } from "../runs/sheets.ts";
import { documentCopy } from "./document-copy.ts";
import { inertCopy } from "./inert-copy.ts";
import { loadPage } from "./pages.ts";

// An opened page is kept parsed in the pool, so these are asked there.
export const copyOfPage = inPool(import.meta.url, copy, READING_A_PAGE);
export const urlOfPage = inPool(import.meta.url, url, READING_A_PAGE);
export const pictureOfSheet = inPool(import.meta.url, picture, READING_A_PAGE);

/** Plain, a PDF is shown as the text and tables that were read from it. */
async function copy(sql: Sql, id: string, isPlain: boolean): Promise<string> {
  const { shown } = await loadPage(sql, id);
  if (!(shown instanceof DocumentPage)) return inertCopy(shown, isPlain);
  return shown.sheets.length && !isPlain ? documentCopy(shown) : inertCopy(shown, isPlain) + DOCUMENT_STYLE;
}

async function url(sql: Sql, id: string): Promise<string> {
  return (await loadPage(sql, id)).page.url;
}

async function picture(sql: Sql, id: string, number: number): Promise<Buffer> {
  const { page } = await loadPage(sql, id);
  if (!(page instanceof DocumentPage)) throw new NotFoundError(`${page.url} is not a PDF.`);
  return renderSheet((await readTeachingPage(sql, id)).bytes, page, number);
}
