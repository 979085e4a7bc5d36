import { z } from "zod";
import { imageryCatalogue } from "../../app/imagery/catalogue.ts";
import { lotTile } from "../../app/town/lot-tiles.ts";
import { PLAIN_MAP_MAX_ZOOM, plainTile } from "../../app/town/plain-map.ts";
import type { MapSetup } from "../../contract/town.ts";
import { NotFoundError } from "../../model/errors.ts";
import { defaultImagery } from "../../model/town/imagery.ts";
import { readSetting } from "../../store/db/settings.ts";
import { listReference, loadReference, referenceBounds } from "../../store/town/reference.ts";
import { townZone } from "../../store/town/town-zone.ts";
import { type Route, route, wholeNumber } from "../http/route.ts";

export const mapRoutes: Route[] = [
  route({
    method: "get",
    path: "/api/map",
    summary: "The town, its time zone, its extent and its imagery",
    async handle(context): Promise<MapSetup> {
      const stored = await readSetting(context.db, "town");
      const town = stored ? { ...stored, timezone: await townZone(context.db) } : null;
      const bounds = (await referenceBounds(context.db)) ?? null;
      const imageryChoices = await imageryCatalogue(context);
      const hasParcels = (await listReference(context.db)).some(({ role }) => role === "parcels");
      return { town, bounds, imagery: defaultImagery(imageryChoices), imageryChoices, hasParcels };
    },
  }),
  route({
    method: "get",
    path: "/api/map/plain/{part}/{z}/{x}/{y}.pbf",
    summary: "A vector tile of the plain map: the town's streets, areas and places, its doors, or its lots",
    params: z.object({
      part: z.enum(["outline", "doors", "lots"]),
      z: wholeNumber.max(PLAIN_MAP_MAX_ZOOM),
      x: wholeNumber,
      y: wholeNumber,
    }),
    gives: "application/vnd.mapbox-vector-tile",
    async handle({ db, onlyLayers }, { part, ...tile }, _, response): Promise<void> {
      // A public map shows the streets. The town's doors and lots are not published with it.
      if (part !== "outline" && onlyLayers) return void response.send(Buffer.alloc(0));
      response.send(Buffer.from(await (part === "lots" ? lotTile(db, tile) : plainTile(db, part, tile))));
    },
  }),
  route({
    method: "get",
    path: "/api/map/outline.geojson",
    summary: "The town's streets, districts and limit, for drawing",
    gives: "application/geo+json",
    async handle({ db }): Promise<object> {
      const layers = (await loadReference(db, ["centrelines", "districts", "limit"]))?.layers ?? [];
      const features = layers.flatMap(({ role, entries }) =>
        entries.map(({ geometry, attributes }) => ({
          type: "Feature",
          geometry,
          properties: { role, name: attributes.street ?? attributes.name },
        })),
      );
      return { type: "FeatureCollection", features };
    },
  }),
  route({
    method: "get",
    path: "/imagery/synthetic/{z}/{x}/{y}.jpg",
    summary: "A tile of the sample town's drawn imagery",
    params: z.object({ z: wholeNumber.max(22), x: wholeNumber, y: wholeNumber }),
    gives: "image/jpeg",
    async handle({ db }, tile, _, response): Promise<void> {
      if (!(await readSetting(db, "imagery"))?.synthetic)
        throw new NotFoundError("Only the sample town has drawn imagery.");
      const { drawTile } = await import("../../sample/imagery/draw-tile.ts");
      response.set("cache-control", "private, max-age=86400").send(await drawTile(tile));
    },
  }),
];
