import { documentFormatOf } from "../../model/file-formats.ts";
import type { FetchedPage, PageRequest } from "../../model/source/page-request.ts";
import type { FoundRecord } from "../../model/source/run.ts";
import type { Sql } from "../../store/db/database.ts";
import type { PageResult } from "../../store/runs/frontier.ts";
import type { Reply } from "../kinds/kind.ts";
import { withoutPage } from "../kinds/site/read-page.ts";
import { inPool, READING_A_DOCUMENT, READING_A_PAGE } from "../threads.ts";
import { locateReply } from "./locate-reply.ts";
import { adopt, lookupsFor, type Reader, replyReaderOf } from "./reader.ts";

const readReply = inPool(import.meta.url, read, READING_A_PAGE);
const readDocumentReply = inPool(import.meta.url, read, READING_A_DOCUMENT);

/** A page whose links are known, so that the next can be fetched while its records are geocoded. */
export interface Reading {
  follow: PageRequest[];
  finish(): Promise<PageResult>;
}

/** What a fetched page gives: the pages that it leads to, and then its records. */
export async function readFetched(
  sql: Sql,
  reader: Reader,
  request: PageRequest,
  fetched: FetchedPage,
): Promise<Reading> {
  const inThread = documentFormatOf(fetched.bytes) ? readDocumentReply : readReply;
  const { learned, dated, ...reply } = await inThread(sql, reader, request, fetched);
  if (learned) await adopt(sql, reader, learned);
  const saved = { ...fetched, headers: { ...fetched.headers, dated } };
  return readingOf(sql, reader, reply, reply.isUnreadable ? undefined : saved);
}

/** For a page that a replay's basis could not read. */
export function readNothing(sql: Sql, reader: Reader, request: PageRequest, note: string): Reading {
  return readingOf(sql, reader, withoutPage(request, note));
}

async function read(sql: Sql, reader: Reader, request: PageRequest, fetched: FetchedPage): Promise<Reply> {
  return (await replyReaderOf(sql, reader)).read(request, fetched, reader, lookupsFor(sql, reader));
}

function readingOf(sql: Sql, reader: Reader, reply: Reply, fetched?: FetchedPage): Reading {
  const { records, shapes, completes, points, isUnreadable: _, ...rest } = reply;
  const locate = (): Promise<FoundRecord[]> => locateReply(sql, reader, { records, shapes, completes, points });
  return {
    follow: rest.follow,
    finish: async () => ({ ...rest, fetched, records: records.length ? await locate() : [] }),
  };
}
