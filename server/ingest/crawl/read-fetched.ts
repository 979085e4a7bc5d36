import { serialize } from "node:v8";
import { documentFormatOf } from "../../model/file-formats.ts";
import type { FetchedPage, PageRequest } from "../../model/source/page-request.ts";
import type { Sql } from "../../store/db/database.ts";
import type { PageResult } from "../../store/runs/frontier.ts";
import { packPage } from "../../store/runs/saved-pages.ts";
import type { Reply } from "../kinds/kind.ts";
import { withoutPage } from "../kinds/site/read-page.ts";
import { inPool, READING_A_DOCUMENT, READING_A_PAGE } from "../threads.ts";
import { adopt, lookupsFor, type Reader, replyReaderOf } from "./reader.ts";

const readReply = inPool(import.meta.url, read, READING_A_PAGE);
const readDocumentReply = inPool(import.meta.url, read, READING_A_DOCUMENT);

/** A page whose links are known. The request thread only hands its records on, so they are already bytes. */
export type Reading = Omit<PageResult, "records"> & { toLocate?: Uint8Array };

type PackedReply = Reading & Pick<Reply, "learned">;

/** What a fetched page gives: the pages that it leads to, and its records. */
export async function readFetched(
  sql: Sql,
  reader: Reader,
  request: PageRequest,
  fetched: FetchedPage,
): Promise<Reading> {
  const inThread = documentFormatOf(fetched.bytes) ? readDocumentReply : readReply;
  const { learned, ...reading } = await inThread(sql, reader, request, fetched);
  if (learned) await adopt(sql, reader, learned);
  return reading;
}

/** For a page that a replay's basis could not read. */
export function readNothing(request: PageRequest, note: string): Reading {
  return pack(withoutPage(request, note));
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
