import { getEncoding } from "encoding-sniffer";
import { CookieJar } from "tough-cookie";
import { FetchError } from "../../model/source/fetch-error.ts";
import type { FetchedPage, PageRequest } from "../../model/source/page-request.ts";
import type { Walk } from "../../model/source/search-form.ts";
import type { SourceSettings } from "../../model/source/source.ts";
import { readPage } from "../../page/page.ts";
import type { HttpRequest } from "../http-client.ts";
import { findChosenLink, findNextLink } from "../next-link.ts";
import { fillForm } from "./fill-form.ts";
import { findPostback } from "./find-postback.ts";
import { submitForm } from "./submit-form.ts";

export type WalkSettings = Pick<SourceSettings, "form" | "next" | "body">;

/** One visitor's way through one list. A site may keep the search in its session, so no two lists share cookies. */
export interface Session {
  cookies: CookieJar;
  /** The page that `next` asks for. A search's form is page 0. */
  ordinal: number;
  next?: HttpRequest;
}

export interface Walker {
  /** Gives the page at the end of any redirects. */
  fetch(request: HttpRequest, cookies: CookieJar): Promise<FetchedPage>;
  /** `stepFrom`, wherever pages are best parsed. */
  step(fetched: FetchedPage, ordinal: number): Promise<HttpRequest | undefined>;
}

export function startSession({ start, search }: Walk, { body }: WalkSettings): Session {
  const type = typeof body === "string" ? "application/x-www-form-urlencoded" : "application/json";
  const headers = start.body === undefined ? undefined : { "content-type": type };
  return { cookies: new CookieJar(), ordinal: search ? 0 : 1, next: { ...start, headers } };
}

/** Moves a session on to a page, through any before it that the session has not seen. */
export async function walkTo(request: PageRequest, session: Session, walker: Walker): Promise<FetchedPage> {
  const { ordinal: wanted = 1, walk, foundBy } = request;
  // A link may hold its session's own number for the search, so it is taken from this session's page.
  const address = foundBy === "link" || foundBy === "chosen" ? undefined : walk?.to;
  for (;;) {
    const isDirect = session.ordinal > 1 && walk?.to && (address || (!session.next && session.ordinal === wanted));
    if (isDirect) Object.assign(session, { ordinal: wanted, next: walk.to });
    if (!session.next) {
      const message = `${request.url} was not reached: page ${session.ordinal - 1} of its list leads no further.`;
      throw new FetchError(message, { status: 404 });
    }
    const fetched = await walker.fetch(session.next, session.cookies);
    session.next = await walker.step(fetched, session.ordinal);
    if (session.ordinal++ === wanted) return fetched;
  }
}

/** The request that leads on from page number `ordinal` of a walk, with the hidden fields that this copy of it has. */
export function stepFrom(
  { url, bytes, headers: { contentType } }: FetchedPage,
  ordinal: number,
  { search }: Walk,
  { form, next }: WalkSettings,
): HttpRequest | undefined {
  const page = readPage(url, bytes, contentType);
  const charset = /charset="?([\w-]+)/i.exec(contentType ?? "")?.[1];
  const encoding = getEncoding(bytes, { defaultEncoding: "utf-8", transportLayerEncodingLabel: charset });
  if (ordinal === 0) return submitForm(page, fillForm(page, { ...form?.fields, ...search }, form?.button), encoding);
  if (page.kind !== "html" || next === false) return undefined;
  const link = next === true ? findNextLink(page, ordinal) : findChosenLink(page, next);
  if (link) return { url: link };
  const postback = findPostback(page, ordinal, next === true ? undefined : next);
  return postback && submitForm(page, postback, encoding);
}

/** What a walk's page is called in the queue and in reports. */
export function nameOfPage({ start, search = {} }: Walk, ordinal: number): string {
  const values = Object.entries(search).map(([field, value]) => `${field}=${encodeURIComponent(value)}`);
  const url = new URL(start.url);
  const parts = [...values, ordinal > 1 && `page=${ordinal}`];
  url.hash = parts.filter(Boolean).join("&");
  return url.href;
}
