import { serialize } from "node:v8";
import { documentFormatOf } from "../../model/file-formats.ts";
import type { FetchedPage, PageRequest } from "../../model/source/page-request.ts";
import type { Sql } from "../../store/db/database.ts";
import type { PageResult } from "../../store/runs/frontier.ts";
import { packPage } from "../../store/runs/saved-pages.ts";
import type { Reply } from "../kinds/kind.ts";
import { withoutPage } from "../kinds/site/read-page.ts";
import { inPool, READING_A_DOCUMENT, READING_A_PAGE } from "../threads.ts";
import { locatePacked } from "./locate-reply.ts";
import { adopt, lookupsFor, type Reader, replyReaderOf } from "./reader.ts";

const readReply = inPool(import.meta.url, read, READING_A_PAGE);
const readDocumentReply = inPool(import.meta.url, read, READING_A_DOCUMENT);

/** A page whose links are known, so that the next can be fetched while its records are geocoded. */
export interface Reading {
  follow: PageRequest[];
  finish(): Promise<PageResult>;
}

/** The request thread only hands this on, so all that grows with the page is already bytes. */
type PackedReply = Omit<PageResult, "records"> & Pick<Reply, "learned"> & { toLocate?: Uint8Array };

/** What a fetched page gives: the pages that it leads to, and then its records. */
export async function readFetched(
  sql: Sql,
  reader: Reader,
  request: PageRequest,
  fetched: FetchedPage,
): Promise<Reading> {
  const inThread = documentFormatOf(fetched.bytes) ? readDocumentReply : readReply;
  const { learned, ...packed } = await inThread(sql, reader, request, fetched);
  if (learned) await adopt(sql, reader, learned);
  return readingOf(sql, reader, packed);
}

/** For a page that a replay's basis could not read. */
export function readNothing(sql: Sql, reader: Reader, request: PageRequest, note: string): Reading {
  return readingOf(sql, reader, pack(withoutPage(request, note)));
}

async function read(sql: Sql, reader: Reader, request: PageRequest, fetched: FetchedPage): Promise<PackedReply> {
  return pack(
    await (await replyReaderOf(sql, reader)).read(request, fetched, reader, lookupsFor(sql, reader)),
    fetched,
  );
}

function pack(reply: Reply, fetched?: FetchedPage): PackedReply {
  const { records, shapes, completes, points, dated, isUnreadable, ...rest } = reply;
  const toLocate = records.length ? serialize({ records, shapes, completes, points }) : undefined;
  if (!fetched || isUnreadable) return { ...rest, toLocate };
  const { bytes, headers, ...fetch } = fetched;
  return { ...rest, toLocate, saved: { ...fetch, headers: { ...headers, dated }, ...packPage(bytes) } };
}

function readingOf(sql: Sql, reader: Reader, { toLocate, ...result }: PackedReply): Reading {
  return {
    follow: result.follow,
    finish: async () => ({ ...result, records: toLocate && (await locatePacked(sql, reader, toLocate)) }),
  };
}
