import { type PagePoint, pointsOf } from "../../../geocode/locate/page-points.ts";
import { NotFoundError } from "../../../model/errors.ts";
import { documentFormatOf } from "../../../model/file-formats.ts";
import type { FoundRecord, Run } from "../../../model/source/run.ts";
import { readPage } from "../../../page/page.ts";
import type { Sql } from "../../../store/db/database.ts";
import type { PagedRecord } from "../../../store/runs/records-by-page.ts";
import { readSavedPage, savedContentType } from "../../../store/runs/saved-pages.ts";
import { locateReply } from "../../crawl/locate-reply.ts";
import type { Reader } from "../../crawl/reader.ts";
import { inPool, READING_A_PAGE } from "../../threads.ts";

const pointsOnSavedPage = inPool(import.meta.url, readPoints, READING_A_PAGE);

/** Geocodes the records of one page as their crawl did. The page is read too, since it may give coordinates. */
export async function locateAgain(
  sql: Sql,
  { sourceId }: Run,
  reader: Reader,
  paged: PagedRecord[],
): Promise<[PagedRecord, Omit<FoundRecord, "record">][]> {
  const points = paged[0] && reader.country ? await pointsOnSavedPage(sql, sourceId, paged[0], reader.country) : [];
  const found = await locateReply(
    sql,
    { ...reader, secrets: [] },
    { records: paged.map(({ record }) => record), points },
  );
  return found.map(({ record: _, ...now }, at) => [paged[at] as PagedRecord, now]);
}

async function readPoints(
  sql: Sql,
  sourceId: number,
  { url, pageHash, fromRun }: PagedRecord,
  country: string,
): Promise<PagePoint[]> {
  if (!pageHash) return [];
  try {
    const bytes = await readSavedPage(sql, sourceId, pageHash);
    if (documentFormatOf(bytes)) return [];
    return pointsOf(readPage(url, bytes, await savedContentType(sql, fromRun, pageHash)), country);
  } catch (error) {
    if (error instanceof NotFoundError) return [];
    throw error;
  }
}
