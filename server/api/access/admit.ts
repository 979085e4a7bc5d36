import type { Request } from "express";
import { grantsOf } from "../../app/layers/open-layer.ts";
import type { Caller } from "../../contract/access.ts";
import { hasRole } from "../../model/account.ts";
import { publicHistories, publicLayers } from "../../store/access/public-layers.ts";
import { type ApiContext, RefusedError, type Route, roleOf } from "../http/route.ts";
import { isHistoryRoute, isPublicRoute } from "./public-routes.ts";

/** Refuses the caller, or gives the context in which the route is to serve them. */
export async function admit(context: ApiContext, route: Route, caller: Caller, request: Request): Promise<ApiContext> {
  const least = roleOf(route);
  if (least === "anyone" || hasRole(caller.role, least)) return context;
  if (!caller.role && isPublicRoute(route)) {
    const { db } = context;
    const { layer } = request.params;
    const opens = (layers: string[]): boolean =>
      layer === undefined ? layers.length > 0 : layers.includes(String(layer));
    const present = await publicLayers(db, caller.layers);
    // A token that names a layer reads it as of any date.
    const isDated = ["asOf", "since"].some((name) => route.params?.shape[name] && request.query[name] !== undefined);
    const past = async (): Promise<string[]> => [...(await publicHistories(db)), ...((isDated && caller.layers) || [])];
    const onlyLayers = isDated || isHistoryRoute(route) ? await past() : present;
    if (opens(onlyLayers)) {
      // What is public now is no reason to give a token more of a past that is not public.
      const withPublic = onlyLayers === present ? present : await publicHistories(db);
      return {
        ...context,
        onlyLayers,
        grants: await grantsOf(db, withPublic, isHistoryRoute(route) ? {} : caller.fields),
      };
    }
    // A private layer and one that does not exist get the same answer.
    if (opens(present)) {
      const status = caller.kind === "visitor" ? 401 : 403;
      throw new RefusedError(
        status,
        "This layer is public as it is now, and its history is not. Sign in, or leave out the date.",
      );
    }
  }
  if (caller.kind === "visitor") throw new RefusedError(401, "This is not public. Sign in, or send a read token.");
  if (caller.kind === "account") {
    throw new RefusedError(403, `This takes the role ${least}, and yours is ${caller.role}. Ask an admin.`);
  }
  const named = caller.layers?.length
    ? `the layers ${caller.layers.join(", ")}`
    : "public layers, now that its own are gone";
  const reach = caller.layers ? named : "what a viewer may";
  throw new RefusedError(403, `This token reads only ${reach}, and changes nothing.`);
}
