import { z } from "zod";
import { completionsOf, doorNear, geocodeAsJson } from "../../app/geocoding/look-up.ts";
import { validate } from "../../lib/validate.ts";
import { type Route, route, wholeNumber } from "../http/route.ts";

/** A batch holds up other geocoding while it runs. */
const MAX_BATCH = 1000;

const degrees = (limit: number): z.ZodType<number> =>
  z.string().trim().min(1).pipe(z.coerce.number<string>().min(-limit).max(limit));
const batch = z.object({
  queries: z.array(z.string()).max(MAX_BATCH),
  parser: z.enum(["builtin", "libpostal"]).optional(),
});

export const geocodeRoutes: Route[] = [
  route({
    method: "get",
    path: "/api/geocode",
    summary: "Geocode one address, as GeocodeJSON with the status, reason and evidence",
    params: z.object({ q: z.string() }),
    handle: async ({ db }, { q }) => (await geocodeAsJson(db, [q]))[0],
  }),
  route({
    method: "post",
    path: "/api/geocode",
    summary: `Geocode up to ${MAX_BATCH} addresses: a list of GeocodeJSON answers, in order`,
    role: "viewer",
    body: batch,
    handle({ db }, _, request) {
      const { queries, parser } = validate(batch, request.body, "The request");
      return geocodeAsJson(db, queries, parser);
    },
  }),
  route({
    method: "get",
    path: "/api/geocode/reverse",
    summary: "The door nearest to a point, within 500 m, as GeocodeJSON",
    params: z.object({ lon: degrees(180), lat: degrees(90) }),
    handle: ({ db }, { lon, lat }) => doorNear(db, lon, lat),
  }),
  route({
    method: "get",
    path: "/api/geocode/suggest",
    summary: "Complete an address, street or place as it is typed, as GeocodeJSON",
    params: z.object({ q: z.string(), limit: wholeNumber.min(1).max(50).default(8) }),
    handle: ({ db }, { q, limit }) => completionsOf(db, q, limit),
  }),
];
