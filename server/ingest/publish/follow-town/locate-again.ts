import type { Located } from "../../../geocode/locate-record.ts";
import { NotFoundError } from "../../../model/errors.ts";
import type { Run } from "../../../model/source/run.ts";
import { type Page, readPage } from "../../../page/page.ts";
import type { Sql } from "../../../store/db/database.ts";
import type { PagedRecord } from "../../../store/runs/records-by-page.ts";
import { readSavedPage, savedContentType } from "../../../store/runs/saved-pages.ts";
import { locateOne } from "../../crawl/locate-one.ts";
import type { Reader } from "../../crawl/read-fetched.ts";

/** Geocodes the records of one page as their crawl did. The page is read too, since it may give coordinates. */
export async function locateAgain(
  sql: Sql,
  { sourceId }: Run,
  reader: Reader,
  records: PagedRecord[],
): Promise<[PagedRecord, Located][]> {
  const page = records[0] && !reader.settings.imported ? await pageOf(sql, sourceId, records[0]) : undefined;
  return records.map((one) => [one, locateOne(reader, one.record, page)]);
}

async function pageOf(sql: Sql, sourceId: number, { url, pageHash, fromRun }: PagedRecord): Promise<Page | undefined> {
  if (!pageHash) return undefined;
  try {
    return readPage(url, await readSavedPage(sql, sourceId, pageHash), await savedContentType(sql, fromRun, pageHash));
  } catch (error) {
    if (error instanceof NotFoundError) return undefined;
    throw error;
  }
}
