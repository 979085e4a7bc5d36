import { readAnyPage } from "../document/read-document.ts";
import type { Reading } from "../document/reading.ts";
import { documentFormatOf } from "../model/file-formats.ts";
import { readSettings } from "../model/settings.ts";
import { type Page, readPage } from "../page/page.ts";
import type { Sql } from "../store/db/database.ts";
import { findReading, keepReading } from "../store/runs/document-readings.ts";
import { pageHashOf } from "../store/runs/saved-pages.ts";

/** Bytes to a page. A document is read once, and its reading kept by its hash. Call it in the pool of threads. */
export async function pageOrDocument(sql: Sql, url: string, bytes: Buffer, contentType?: string): Promise<Page> {
  if (!documentFormatOf(bytes)) return readPage(url, bytes, contentType);
  const hash = pageHashOf(bytes);
  return readAnyPage(url, bytes, {
    languages: readSettings().GEOGLEAN_OCR_LANGUAGES,
    kept: {
      get: (reader) => findReading<Reading>(sql, hash, reader),
      set: (reader, reading) => keepReading(sql, hash, reader, reading),
    },
  });
}
