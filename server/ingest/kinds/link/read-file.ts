import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { readFeatures } from "../../../formats/read/read-features.ts";
import { readerOf } from "../../../formats/read/readers.ts";
import { storableName } from "../../../lib/file-names.ts";
import { withScratchFolder } from "../../../lib/held-files.ts";
import { mediaTypeOf } from "../../../lib/media-type.ts";
import { UsageError } from "../../../model/errors.ts";
import { formatOfBytes, formatOfMediaType, formatOfName, unpackedName } from "../../../model/file-formats.ts";
import type { LinkChoice } from "../../../model/source/link.ts";
import type { FetchedPage } from "../../../model/source/page-request.ts";
import { unreadable } from "../../../page/page.ts";
import { fileNameOf } from "../../../services/file-links.ts";
import { type OpenedTable, openTable } from "../table/read-rows.ts";
import type { LinkReading } from "./records.ts";

/** Reads a fetched file as `import` would. */
export async function readLinkedFile(
  { settings, country = "US", locale }: LinkReading,
  fetched: FetchedPage,
): Promise<OpenedTable | { choices: LinkChoice[] }> {
  const { url, bytes, headers } = fetched;
  const { table, crs, encoding, address = [], key = [] } = settings;
  if (formatOfBytes(bytes) === "pdf") throw new UsageError(unreadable(url, bytes));
  // Servers often name a charset by habit, so it counts only for bytes that are not UTF-8.
  const last = { encoding: mediaTypeOf(headers.contentType)?.params.get("charset") ?? undefined, columns: [] };
  return withScratchFolder("link", async (folder) => {
    const path = join(folder, storableName(nameOf(fetched)));
    await writeFile(path, bytes);
    return openTable(path, { table, crs, encoding, country, locale, named: [...address, ...key], last }).catch(
      async (error) => {
        const { sets } = error instanceof UsageError && !table ? await readFeatures(path, { encoding }) : { sets: [] };
        if (sets.length < 2) throw error;
        return {
          choices: sets.map(({ layer = "" }) => ({
            title: layer,
            data: settings.data ?? url,
            match: settings.match,
            table: layer,
          })),
        };
      },
    );
  });
}

/** Readers go by a file's ending, which an address such as `download?id=7` lacks. */
export function nameOf({ url, bytes, headers }: FetchedPage): string {
  const offered = /filename\*?=(?:UTF-8'')?"?([^";]+)/i.exec(headers.disposition ?? "")?.[1];
  const names = [offered ?? "", fileNameOf(new URL(url))].map((name) =>
    name.replace(/[^\p{L}\p{N} ._-]/gu, "_").slice(-100),
  );
  // A client unpacks what was sent compressed, whatever its name.
  const own = names.map((name) => (formatOfBytes(bytes) === "gzip" ? name : unpackedName(name)));
  const known = own.find((name) => readerOf(unpackedName(name)) || formatOfName(name) === "zip");
  return known ?? `${own.find((name) => /\w/.test(name)) ?? "data"}.${endingOf(bytes, headers.contentType)}`;
}

function endingOf(bytes: Buffer, contentType?: string): string {
  const start = bytes
    .toString("latin1", 0, 200)
    .replace(/^\xef\xbb\xbf/, "")
    .trimStart();
  if (formatOfBytes(bytes) === "zip")
    return bytes.includes("xl/workbook") || bytes.includes("opendocument.spread") ? "xlsx" : "zip";
  // Excel's own type is what Windows calls a CSV file too.
  if (formatOfMediaType(mediaTypeOf(contentType)?.essence ?? "") === "workbook" && start.includes("\0")) return "xls";
  return /^[[{]/.test(start) ? "json" : start.startsWith("<") ? "xml" : "csv";
}
