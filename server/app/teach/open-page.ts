import { readUserFile } from "../../lib/files.ts";
import { UsageError } from "../../model/errors.ts";
import { MAX_PAGE_BYTES, type Page, readPage } from "../../page/page.ts";

/** Opens a page that a user named by its file or its URL. */
export async function openPage(fileOrUrl: string): Promise<Page> {
  if (!/^https?:\/\//i.test(fileOrUrl)) {
    const bytes = readUserFile(fileOrUrl, MAX_PAGE_BYTES);
    if (bytes.toString("latin1", 0, 5) !== "%PDF-") return readPage(fileOrUrl, bytes);
    throw new UsageError(`${fileOrUrl} is a PDF. geoglean reads HTML, JSON and plain text.`);
  }
  if (!URL.canParse(fileOrUrl)) throw new UsageError(`${fileOrUrl} is not a valid URL. Check its spelling.`);
  const { fetchOne, unreadable } = await import("../../crawl/fetch-one.ts");
  const { readSettings } = await import("../../model/settings.ts");
  const fetched = await fetchOne(fileOrUrl, readSettings());
  const fault = unreadable(fetched);
  if (fault) throw new UsageError(fault);
  return readPage(fetched.url, fetched.bytes, fetched.headers.contentType);
}
