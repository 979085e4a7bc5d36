import type { FirstOpened } from "../../contract/links.ts";
import type { Context } from "../../ingest/context.ts";
import { inPool, READING_A_DOCUMENT } from "../../ingest/threads.ts";
import { mediaTypeOf } from "../../lib/media-type.ts";
import {
  documentFormatOf,
  type FileFormat,
  formatOfBytes,
  formatOfMediaType,
  formatOfName,
  unpackedName,
} from "../../model/file-formats.ts";
import type { FetchedPage } from "../../model/source/page-request.ts";
import { answerOf } from "../../services/answer.ts";
import { fileNameOf, filesLinkedFrom, isDataFile } from "../../services/file-links.ts";
import { isServiceLink } from "../../services/read-link.ts";
import { firstAmong } from "../../services/services.ts";
import type { Sql } from "../../store/db/database.ts";
import { fetchPage } from "../teach/fetch-page.ts";
import { loadPage, openPage } from "../teach/pages.ts";

const sortInPool = inPool(import.meta.url, sort, READING_A_DOCUMENT);

/** Opens the address that a person starts from: as a page to teach, unless it is data, which needs no teaching. */
export async function openFirst(context: Context, url: string): Promise<FirstOpened> {
  const name = fileNameOf(new URL(url));
  // A site's own JSON may be in pages, and those are taught.
  const isFile = isDataFile(name) && !/\.json$/i.test(unpackedName(name));
  return isFile || isServiceLink(url)
    ? { files: [] }
    : sortInPool(context.db, await fetchPage(context, { url }, {}), url);
}

async function sort(sql: Sql, fetched: FetchedPage, url: string): Promise<FirstOpened> {
  if (isData(fetched, url)) return { files: [] };
  const page = await openPage(sql, fetched, url);
  const files = filesLinkedFrom((await loadPage(sql, page.id)).page).map(({ newest: _, ...choice }) => choice);
  return { page, files };
}

function isData(fetched: FetchedPage, url: string): boolean {
  const { bytes, headers } = fetched;
  if (documentFormatOf(bytes)) return false;
  const labelled = formatOfMediaType(mediaTypeOf(headers.contentType)?.essence ?? "");
  const tables: (FileFormat | undefined)[] = ["delimited", "workbook", "kml", "zip"];
  if (tables.includes(labelled) || (!labelled && formatOfBytes(bytes) === "zip")) return true;
  if (tables.includes(formatOfName(headers.disposition?.replace(/["\s;]+$/, "") ?? ""))) return true;
  const answer = answerOf(fetched, url);
  const isService = firstAmong((service) => service.fromReply?.(answer) ?? service.rowsIn?.(answer));
  return Boolean(isService) || answer.json?.type === "FeatureCollection";
}
