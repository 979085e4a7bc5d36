import type { FetchedPage, PageRequest } from "../../model/source/page-request.ts";
import type { Sql } from "../../store/db/database.ts";
import type { PageResult } from "../../store/runs/frontier.ts";
import type { Reply } from "../kinds/kind.ts";
import { withoutPage } from "../kinds/site/read-page.ts";
import { timed } from "../stage-times.ts";
import { inPool, READING_A_PAGE } from "../threads.ts";
import { locateReply } from "./locate-reply.ts";
import { type Reader, replyReaderOf } from "./reader.ts";

const readReply = inPool(import.meta.url, read, READING_A_PAGE);

/** What a fetched page gives: its records, geocoded, and the pages that it leads to. */
export async function readFetched(
  sql: Sql,
  reader: Reader,
  request: PageRequest,
  fetched: FetchedPage,
): Promise<PageResult> {
  const reply = await timed("extract", () => readReply(sql, reader, request, fetched));
  return { ...(await located(sql, reader, reply)), fetched: reply.isUnreadable ? undefined : fetched };
}

/** For a page that a replay's basis could not read. */
export function readNothing(sql: Sql, reader: Reader, request: PageRequest, note: string): Promise<PageResult> {
  return located(sql, reader, withoutPage(request, note));
}

async function read(sql: Sql, reader: Reader, request: PageRequest, fetched: FetchedPage): Promise<Reply> {
  return (await replyReaderOf(sql, reader)).read(request, fetched, reader);
}

async function located(sql: Sql, reader: Reader, reply: Reply): Promise<PageResult> {
  const { records, completes, points, isUnreadable: _, ...rest } = reply;
  if (!records.length) return { ...rest, records: [] };
  return { ...rest, records: await timed("geocode", () => locateReply(sql, reader, { records, completes, points })) };
}
