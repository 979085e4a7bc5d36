import { gunzipSync } from "node:zlib";
import { Parser } from "htmlparser2";
import { MEGABYTE } from "../lib/files.ts";
import { formatOfBytes } from "../model/file-formats.ts";
import { FetchError } from "../model/source/fetch-error.ts";
import type { FetchedPage, PageRequest } from "../model/source/page-request.ts";
import { decodeText } from "../page/decode.ts";
import { MAX_PAGE_DEPTH, tooDeep } from "../page/dom.ts";

/** The protocol's own limit. */
export const MAX_SITEMAP_BYTES = 50 * MEGABYTE;
const ROOT = /<([\w.-]+:)?(urlset|sitemapindex)[\s>]/;
const ADDRESS_LINE = /^\s*https?:\/\/\S+[ \t]*(\r|\n|$)/;

/** The pages that a sitemap names, or nothing if this is no sitemap. `match` is text that a page's URL must hold. */
export function readSitemap(fetched: FetchedPage, match = ""): PageRequest[] | undefined {
  const bytes = unzipped(fetched);
  if (!startsLikeSitemap(bytes)) return undefined;
  const text = decodeText(bytes);
  const [, prefix = "", root] = ROOT.exec(text.slice(0, 2048)) ?? [];
  const lines = root ? locationsIn(text, `${prefix}loc`, fetched.url) : text.trim().split(/\s*[\r\n]\s*/);
  if (!root && !lines.every((line) => ADDRESS_LINE.test(line))) return undefined;
  const urls = lines
    .flatMap((line) => URL.parse(line.trim(), fetched.url)?.href ?? [])
    .filter((url) => /^https?:/.test(url));
  if (root === "sitemapindex") return urls.map((url) => ({ kind: "list", url, list: url }));
  return urls.filter((url) => url.includes(match)).map((url) => ({ kind: "entry", url }));
}

/** Told from its first bytes, however large it is. */
export function mayBeSitemap({ bytes }: FetchedPage): boolean {
  return formatOfBytes(bytes) === "gzip" || startsLikeSitemap(bytes);
}

/** As XML, or as plain text with an address a line. */
export function startsLikeSitemap(bytes: Buffer): boolean {
  const start = decodeText(bytes.subarray(0, 2048));
  return ROOT.test(start) || ADDRESS_LINE.test(start);
}

function unzipped({ bytes, url }: FetchedPage): Buffer {
  if (formatOfBytes(bytes) !== "gzip") return bytes;
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_SITEMAP_BYTES });
  } catch {
    throw new FetchError(`${url} is damaged, or unzips to more than the limit of ${MAX_SITEMAP_BYTES / MEGABYTE} MB.`);
  }
}

function locationsIn(xml: string, tag: string, url: string): string[] {
  const locations: string[] = [];
  let [text, depth] = ["", 0];
  const handler = {
    onopentagname: () => {
      if (++depth > MAX_PAGE_DEPTH) throw tooDeep(url);
      text = "";
    },
    ontext: (piece: string) => {
      text += piece;
    },
    onclosetag: (name: string) => {
      depth--;
      if (name === tag) locations.push(text);
    },
  };
  new Parser(handler, { xmlMode: true }).end(xml);
  return locations;
}
