import type { CookieJar } from "tough-cookie";
import type { HttpClient, HttpReply, HttpRequest } from "./http-client.ts";

/** Sends a request with the cookies that its site has set, and keeps those that it sets now. */
export async function sendWithCookies(
  client: Pick<HttpClient, "send">,
  jar: CookieJar,
  request: HttpRequest,
): Promise<HttpReply> {
  const cookie = joinCookies(request.headers?.cookie, await jar.getCookieString(request.url));
  const reply = await client.send(cookie ? { ...request, headers: { ...request.headers, cookie } } : request);
  for (const line of reply.headers.getSetCookie()) await jar.setCookie(line, request.url, { ignoreError: true });
  return reply;
}

/** One `Cookie` header of several. Of two with one name, the earlier header's stands. */
export function joinCookies(...headers: (string | undefined)[]): string {
  const byName = new Map<string | undefined, string>();
  for (const pair of headers.flatMap((header) => header?.split(/;\s*/) ?? [])) {
    if (pair && !byName.has(pair.split("=")[0])) byName.set(pair.split("=")[0], pair);
  }
  return [...byName.values()].join("; ");
}
