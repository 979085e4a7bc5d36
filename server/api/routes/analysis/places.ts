import { z } from "zod";
import { findPlaces, joinListings, readPlace, splitListing } from "../../../app/places/places.ts";
import { validate } from "../../../lib/validate.ts";
import { MAX_SEARCH_LENGTH, type Place } from "../../../model/analysis/place.ts";
import { actorOf, limit, type Route, route } from "../../http/route.ts";

const params = z.object({ place: z.string().describe("A feature's geo_place_id") });
const split = z.object({ feature: z.string() });
const join = z.object({ features: z.array(z.string()).min(2).max(1000) });

export const placeRoutes: Route[] = [
  route({
    method: "get",
    path: "/api/places",
    summary:
      "The place at an address, or those whose listings have some words. Those where most layers meet come first",
    params: z.object({ q: z.string().trim().max(MAX_SEARCH_LENGTH).default(""), limit }),
    handle: (context, { q, limit }) => findPlaces(context, q, limit),
  }),
  route({
    method: "get",
    path: "/api/places/{place}",
    summary: "All that every layer says about an address: its districts, its listings merged, and its history",
    params,
    handle: ({ db }, { place }) => readPlace(db, place),
  }),
  route({
    method: "post",
    path: "/api/places/{place}/split",
    summary: "Say that a listing is not the business or home that it is merged with",
    params,
    body: split,
    async handle({ db }, { place }, request, response): Promise<Place> {
      const { feature } = validate(split, request.body, "The request");
      await db.transaction((tx) => splitListing(tx, place, feature, actorOf(response)));
      return readPlace(db, place);
    },
  }),
  route({
    method: "post",
    path: "/api/places/{place}/join",
    summary: "Say that some listings are one business or home",
    params,
    body: join,
    async handle({ db }, { place }, request, response): Promise<Place> {
      await joinListings(db, place, validate(join, request.body, "The request").features, actorOf(response));
      return readPlace(db, place);
    },
  }),
];
