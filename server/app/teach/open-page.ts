import { type OpenOptions, readAnyPage } from "../../document/read-document.ts";
import { readUserFile } from "../../lib/files.ts";
import { UsageError } from "../../model/errors.ts";
import { documentFormatOf } from "../../model/file-formats.ts";
import type { FetchedPage } from "../../model/source/page-request.ts";
import { MAX_DOCUMENT_BYTES, type Page, unreadable } from "../../page/page.ts";

/** Opens a page that a user named by its file or its URL. */
export async function openPage(fileOrUrl: string, options: OpenOptions = {}): Promise<Page> {
  const { url, bytes, headers } = /^https?:\/\//i.test(fileOrUrl)
    ? await download(fileOrUrl)
    : { url: fileOrUrl, bytes: readUserFile(fileOrUrl, MAX_DOCUMENT_BYTES), headers: undefined };
  const fault = !documentFormatOf(bytes) && unreadable(url, bytes, headers?.contentType);
  if (fault) throw new UsageError(fault);
  return readAnyPage(url, bytes, { ...options, contentType: headers?.contentType });
}

async function download(url: string): Promise<FetchedPage> {
  if (!URL.canParse(url)) throw new UsageError(`${url} is not a valid URL. Check its spelling.`);
  const { fetchOne } = await import("../../crawl/fetch-one.ts");
  const { readSettings } = await import("../../model/settings.ts");
  return fetchOne(url, readSettings());
}
