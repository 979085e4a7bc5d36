import { parseJson } from "../formats/read/read-geojson.ts";
import { mediaTypeOf } from "../lib/media-type.ts";
import { isDeeperThan } from "../lib/nesting.ts";
import { FetchError } from "../model/source/fetch-error.ts";
import type { FetchedPage } from "../model/source/page-request.ts";
import { decodeText } from "../page/decode.ts";
import { parseXml } from "../page/dom.ts";
import type { Answer, Loose } from "./service.ts";

const MAX_DEPTH = 30;
const ROOT = /^\s*(?:<\?[^>]*>\s*|<!--.*?-->\s*|<!DOCTYPE[^>]*>\s*)*<([\w.:-]+)/is;
/** Any other XML is a file, which is read within its own limits. */
const SERVICE_ROOT = /(^|:)(rss|feed|RDF|FeatureCollection|WFS_Capabilities|\w*ExceptionReport|service_requests)$/;

export function answerOf({ url, bytes, headers, fetchedAt }: FetchedPage, link: string): Answer {
  const text = decodeText(bytes, mediaTypeOf(headers.contentType)?.params.get("charset") ?? undefined);
  const root = ROOT.exec(text.slice(0, 4096))?.[1] ?? "";
  const isXml = SERVICE_ROOT.test(root);
  // The parser forgives a document that breaks off, and half a feed would pass for a short one.
  if (isXml && !text.includes(`</${root}`) && !/^[^<]*(<[?!][^>]*>\s*)*<[^>]*\/>\s*$/.test(text.slice(0, 8192)))
    throw new FetchError(`${url} breaks off before its end.`, { passing: true });
  const xml = isXml ? parseXml(text, url) : undefined;
  return { url: new URL(url), link: new URL(link), text, json: jsonOf(text), xml, at: fetchedAt };
}

function jsonOf(text: string): Loose {
  try {
    const json = /^\s*[[{]/.test(text) ? parseJson(text) : undefined;
    return isDeeperThan(json, MAX_DEPTH) ? undefined : json;
  } catch {
    return undefined;
  }
}
