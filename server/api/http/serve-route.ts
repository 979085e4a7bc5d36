import type { Request, RequestHandler, Response } from "express";
import type { Caller } from "../../contract/access.ts";
import { CURSOR_HEADER } from "../../model/layer/changes.ts";
import { admit } from "../access/admit.ts";
import { audit, isAudited } from "../access/audit.ts";
import type { Callers } from "../access/callers.ts";
import { isPublicRoute } from "../access/public-routes.ts";
import type { RateLimits } from "../access/rate-limits.ts";
import { readJsonBody } from "./json-body.ts";
import { type ApiContext, RefusedError, type Route } from "./route.ts";

// A browser sends no cookie where any origin is allowed, so another site gets only what is public or has a token.
const FOR_OTHER_SITES = {
  "access-control-allow-origin": "*",
  "access-control-expose-headers": CURSOR_HEADER,
  "cross-origin-resource-policy": "cross-origin",
};

/** The steps that every route goes through. No body is read until the caller has been admitted. */
export function serveRoute(route: Route, context: ApiContext, callers: Callers, limits: RateLimits): RequestHandler {
  async function identify(request: Request, response: Response): Promise<Caller> {
    const caller = await callers.identify(request, response).catch(async (error) => {
      await limits.visitors(request, response);
      throw error;
    });
    if (caller.kind === "visitor") await limits.visitors(request, response);
    return caller;
  }

  return async (request, response) => {
    response.locals.route = route.path;
    // A shared cache must not keep what one caller was allowed to see.
    response.set("cache-control", "private, no-cache");
    const caller = await identify(request, response);
    response.locals.caller = caller;
    // The app says when it takes itself to be signed in. Served as a visitor, it would show the public layers as all.
    if (caller.kind === "visitor" && request.get("x-signed-in") && route.role !== "anyone") {
      throw new RefusedError(401, "Your sign-in has ended. Sign in again.");
    }
    if (isPublicRoute(route) && ["visitor", "token"].includes(caller.kind)) response.set(FOR_OTHER_SITES);
    const admitted = await admit(context, route, caller, request);
    if (route.method === "post") await readJsonBody(request, response, caller.role !== undefined);
    if (route.checksPassword) await limits.passwords(request, response);
    const result = await route.serve(admitted, request, response);
    if (isAudited(route)) await audit(context, route, request, response);
    if (!response.headersSent) response.json(result ?? {});
  };
}
