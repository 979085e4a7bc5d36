import { readUserFile } from "../../lib/files.ts";
import { UsageError } from "../../model/errors.ts";
import type { FetchedPage } from "../../model/source/page-request.ts";
import { MAX_PAGE_BYTES, type Page, readPage, unreadable } from "../../page/page.ts";

/** Opens a page that a user named by its file or its URL. */
export async function openPage(fileOrUrl: string): Promise<Page> {
  const { url, bytes, headers } = /^https?:\/\//i.test(fileOrUrl)
    ? await download(fileOrUrl)
    : { url: fileOrUrl, bytes: readUserFile(fileOrUrl, MAX_PAGE_BYTES), headers: undefined };
  const fault = unreadable(url, bytes, headers?.contentType);
  if (fault) throw new UsageError(fault);
  return readPage(url, bytes, headers?.contentType);
}

async function download(url: string): Promise<FetchedPage> {
  if (!URL.canParse(url)) throw new UsageError(`${url} is not a valid URL. Check its spelling.`);
  const { fetchOne } = await import("../../crawl/fetch-one.ts");
  const { readSettings } = await import("../../model/settings.ts");
  return fetchOne(url, readSettings());
}
