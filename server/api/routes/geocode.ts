import { z } from "zod";
import { loadLibpostal } from "../../address/libpostal.ts";
import { geocode } from "../../geocode/geocode.ts";
import type { Gazetteer } from "../../geocode/index/gazetteer.ts";
import { reverseGeocode } from "../../geocode/reverse.ts";
import { suggest } from "../../geocode/suggest.ts";
import { validate } from "../../lib/validate.ts";
import { UsageError } from "../../model/errors.ts";
import { type ApiContext, type Route, route, wholeNumber } from "../http/route.ts";
import { geocodingAsJson, locationsAsJson } from "./geocode-json.ts";

/** A batch holds up the server's other requests while it runs. */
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
    async handle(context, { q }) {
      const gazetteer = await gazetteerIn(context);
      return geocodingAsJson(gazetteer.town, q, geocode(gazetteer, q));
    },
  }),
  route({
    method: "post",
    path: "/api/geocode",
    summary: `Geocode up to ${MAX_BATCH} addresses: a list of GeocodeJSON answers, in order`,
    role: "viewer",
    body: batch,
    async handle(context, _, request) {
      const { queries, parser } = validate(batch, request.body, "The request");
      const parse = parser === "libpostal" ? loadLibpostal() : undefined;
      const gazetteer = await gazetteerIn(context);
      return queries.map((query) => geocodingAsJson(gazetteer.town, query, geocode(gazetteer, query, { parse })));
    },
  }),
  route({
    method: "get",
    path: "/api/geocode/reverse",
    summary: "The door nearest to a point, within 500 m, as GeocodeJSON",
    params: z.object({ lon: degrees(180), lat: degrees(90) }),
    async handle(context, { lon, lat }) {
      const gazetteer = await gazetteerIn(context);
      const door = reverseGeocode(gazetteer, lon, lat);
      return locationsAsJson(gazetteer.town, `${lon},${lat}`, door ? [door] : []);
    },
  }),
  route({
    method: "get",
    path: "/api/geocode/suggest",
    summary: "Complete an address, street or place as it is typed, as GeocodeJSON",
    params: z.object({ q: z.string(), limit: wholeNumber.min(1).max(50).default(8) }),
    async handle(context, { q, limit }) {
      const gazetteer = await gazetteerIn(context);
      return locationsAsJson(gazetteer.town, q, suggest(gazetteer, q, limit));
    },
  }),
];

export async function gazetteerIn({ gazetteers }: ApiContext): Promise<Gazetteer> {
  const gazetteer = await gazetteers.current();
  if (!gazetteer) throw new UsageError("No reference is stored. Add the town's files with `geoglean reference add`.");
  return gazetteer;
}
