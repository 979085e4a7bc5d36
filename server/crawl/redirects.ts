import { findOne } from "domutils";
import { FetchError } from "../model/source/fetch-error.ts";
import { ancestorsOf } from "../page/dom.ts";
import { readPage } from "../page/page.ts";
import { type HttpReply, type HttpRequest, MAX_REDIRECTS, redirectOf } from "./http-client.ts";
import { linkResolver } from "./links.ts";

const HEAD_BYTES = 64 * 1024;
// A page with more to read than this, that refreshes later, is keeping itself fresh or timing out a visit.
const MAX_NOTICE_LENGTH = 300;

/** The request that a reply sends its reader on to, after `hops` others. Only 307 and 308 repeat a POST. */
export function redirectedRequest(request: HttpRequest, reply: HttpReply, hops: number): HttpRequest | undefined {
  const url = redirectOf(reply, request.url) ?? refreshOf(reply, request.url);
  if (!url) return undefined;
  if (hops >= MAX_REDIRECTS) {
    throw new FetchError(`${request.url} redirects more than ${MAX_REDIRECTS} times. Use the address where it ends.`);
  }
  const headers = new URL(url).origin === new URL(request.url).origin ? request.headers : undefined;
  return { url, headers, body: reply.status >= 307 ? request.body : undefined };
}

function refreshOf({ status, headers, bytes }: HttpReply, url: string): string | undefined {
  const type = headers.get("content-type") ?? "text/html";
  const mayRefresh =
    headers.has("refresh") || /http-equiv\s*=\s*["']?refresh/i.test(bytes.toString("latin1", 0, HEAD_BYTES));
  if (status !== 200 || !/html/i.test(type) || !mayRefresh) return undefined;
  const page = readPage(url, bytes, type);
  const meta = findOne(
    (tag) =>
      /^refresh$/i.test(tag.attribs["http-equiv"] ?? "") && !ancestorsOf(tag).some(({ name }) => name === "noscript"),
    page.dom,
  );
  const order = headers.get("refresh") ?? meta?.attribs.content ?? "";
  const [, seconds, href = ""] = /^\s*([\d.]+)\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)/i.exec(order) ?? [];
  const target = linkResolver(page)(href);
  return target !== url && (Number(seconds) <= 1 || page.visible.text.length <= MAX_NOTICE_LENGTH) ? target : undefined;
}
