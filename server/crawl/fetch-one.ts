import type { Settings } from "../model/settings.ts";
import type { FetchedPage } from "../model/source/page-request.ts";
import { checkReply } from "./check-reply.ts";
import { HttpClient, type HttpReply } from "./http-client.ts";
import { Visit } from "./visit.ts";

/** Fetches a single page outside any run, under the same guard and robots.txt. */
export async function fetchOne(start: string, settings: Settings): Promise<FetchedPage> {
  const client = new HttpClient(settings);
  try {
    const { url, reply } = await new Visit(client).get({ url: start });
    return pageFrom(reply, url);
  } finally {
    await client.close();
  }
}

export function pageFrom(reply: HttpReply, url: string): FetchedPage {
  checkReply(reply, url);
  const header = (name: string): string | undefined => reply.headers.get(name) ?? undefined;
  const headers = {
    contentType: header("content-type"),
    etag: header("etag"),
    lastModified: header("last-modified"),
    link: header("link"),
    disposition: header("content-disposition"),
    total: header("x-total-count") ?? header("x-wp-total") ?? header("x-total"),
    pages: header("x-total-pages") ?? header("x-wp-totalpages"),
  };
  return { url, bytes: reply.bytes, headers, fetchedAt: new Date() };
}
