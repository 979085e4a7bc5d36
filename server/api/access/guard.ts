import type { Request, RequestHandler } from "express";
import { RefusedError } from "../http/route.ts";
import type { Callers } from "./callers.ts";

const PROXY_HEADERS = ["forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip"];

export function isLoopbackName(hostname: string): boolean {
  return /^(localhost|(::ffff:)?127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(hostname);
}

/**
 * Until there is an account, only this machine may ask, and not through a proxy. The `Host` check stops a web page
 * from rebinding its own name to loopback. The `Origin` check stops one from posting, with or without accounts.
 */
export function guardOrigin(callers: Callers, baseUrl?: string): RequestHandler {
  const baseHost = baseUrl && new URL(baseUrl).host;
  return async (request, _, next) => {
    const origin = request.get("origin");
    const isForeign = origin !== undefined && ![request.host, baseHost].includes(URL.parse(origin)?.host ?? origin);
    if (isForeign && !["GET", "HEAD"].includes(request.method)) {
      throw new RefusedError(403, "A page of another site may not post here. Behind a proxy, set GEOGLEAN_BASE_URL.");
    }
    if ((!isForeign && isFromThisMachine(request)) || (await callers.hasAccounts())) return next();
    throw new RefusedError(
      403,
      "Until `geoglean user add` has made an account, this server answers only its own pages and programs on its own machine.",
    );
  };
}

function isFromThisMachine(request: Request): boolean {
  const names = [request.hostname, request.socket.remoteAddress];
  return names.every((name) => isLoopbackName(name ?? "")) && !PROXY_HEADERS.some((name) => request.get(name));
}
