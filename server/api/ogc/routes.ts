import type { Request } from "express";
import { z } from "zod";
import { leadingFeatures } from "../../app/layers/leading-features.ts";
import { openLayer, openLayers } from "../../app/layers/open-layer.ts";
import { asOf } from "../../app/layers/query/as-of.ts";
import { readSelection, selectionParams } from "../../app/layers/query/selection.ts";
import type { ArcgisLosses } from "../../contract/layers.ts";
import { writeGeoJson } from "../../formats/layer/geojson.ts";
import { cellOf } from "../../formats/layer/values.ts";
import type { Layer } from "../../model/layer/layer.ts";
import { columnsOf } from "../../model/layer/layer-columns.ts";
import { formsGiven } from "../../model/layer/layer-shapes.ts";
import { streamFeatures } from "../../store/layers/features.ts";
import { originOf, type Route, route, wholeNumber } from "../http/route.ts";
import { sendPieces } from "../http/send-pieces.ts";
import { getFeature } from "../routes/features.ts";
import {
  CONFORMS_TO,
  collectionUrl,
  columnSchema,
  describeCollection,
  describeService,
  featureSchema,
  landingPage,
  PAGE_LIMITS,
  queryablesOf,
  TYPES,
} from "./documents.ts";
import { itemWriter, pageOfItems } from "./items.ts";

const layerParams = z.object({ layer: z.string(), asOf });
const SCHEMAS: Record<string, (url: string, layer: Layer) => object> = {
  schema: (url, layer) => columnSchema(url, layer, columnsOf(layer)),
  queryables: (url, layer) => columnSchema(url, layer, queryablesOf(layer)),
  "feature-schema": featureSchema,
};

/** OGC API Features: Part 1, with the schemas of Part 5. */
export const ogcRoutes: Route[] = [
  route({
    method: "get",
    path: "/ogc",
    summary: "OGC API Features: the address to give QGIS or ArcGIS",
    handle: async (_, __, request) => landingPage(rootOf(request)),
  }),
  route({
    method: "get",
    path: "/ogc/conformance",
    summary: "The OGC standards that are met",
    handle: async () => ({ conformsTo: CONFORMS_TO }),
  }),
  route({
    method: "get",
    path: "/ogc/api",
    summary: "The OGC endpoint's own description, with each layer's filters",
    gives: TYPES.openapi,
    handle: async (context, _, request) => describeService(rootOf(request), await openLayers(context)),
  }),
  route({
    method: "get",
    path: "/ogc/collections",
    summary: "A collection for each layer",
    async handle(context, _, request): Promise<object> {
      const root = rootOf(request);
      return {
        links: [{ rel: "self", type: TYPES.json, href: `${root}/collections` }],
        collections: (await openLayers(context)).map((layer) => describeCollection(root, layer)),
      };
    },
  }),
  route({
    method: "get",
    path: "/ogc/collections/{layer}",
    summary: "A layer's extent and links",
    params: layerParams,
    handle: async (context, params, request) =>
      describeCollection(rootOf(request), await openLayer(context, params.layer, params.asOf)),
  }),
  ...Object.entries(SCHEMAS).map(([name, describe]) =>
    route({
      method: "get",
      path: `/ogc/collections/{layer}/${name}`,
      summary: `A layer's ${name.replace("-", " ")}, as JSON Schema`,
      params: layerParams,
      gives: TYPES.schema,
      async handle(context, params, request): Promise<object> {
        const layer = await openLayer(context, params.layer, params.asOf);
        return describe(`${collectionUrl(rootOf(request), layer)}/${name}`, layer);
      },
    }),
  ),
  route({
    method: "get",
    path: "/ogc/collections/{layer}/items",
    summary: "A page of features. It takes bbox, datetime, any column's name, and the layer filter",
    params: z.object({
      layer: z.string(),
      limit: z.coerce
        .number()
        .min(1)
        .default(PAGE_LIMITS.default)
        .transform((limit) => Math.min(Math.floor(limit), PAGE_LIMITS.maximum)),
      offset: wholeNumber.default(0),
      asOf,
      merged: selectionParams.shape.merged,
      cursor: z.string().optional().describe("From a next link. It keeps the pages of one reading to one crawl"),
      f: z.enum(["json", "geojson"]).optional(),
    }),
    gives: TYPES.geojson,
    async handle(context, params, request, response): Promise<void> {
      const url = new URL(originOf(request) + request.originalUrl);
      response.send(await pageOfItems(context, rootOf(request), url, params));
    },
  }),
  route({
    method: "get",
    path: "/ogc/collections/{layer}/items/{id}",
    summary: "One feature",
    params: selectionParams.pick({ layer: true, asOf: true, merged: true, geometry: true }).extend({ id: z.string() }),
    gives: TYPES.geojson,
    async handle(context, params, request, response): Promise<void> {
      const { layer } = await readSelection(context, params);
      const feature = await getFeature(context.db, layer, params.id, params.geometry);
      const url = collectionUrl(rootOf(request), layer);
      const links = [
        { rel: "self", type: TYPES.geojson, href: `${url}/items/${feature.id}${layer.merged ? "?merged=yes" : ""}` },
        { rel: "collection", type: TYPES.json, href: url },
      ];
      response.send(`${itemWriter(layer)(feature).slice(0, -1)},"links":${JSON.stringify(links)}}`);
    },
  }),
  route({
    method: "get",
    path: "/ogc/collections/{layer}/whole.geojson",
    summary: "Every item in one reply, with lists as text, from which ArcGIS Online keeps every column",
    params: selectionParams,
    gives: TYPES.geojson,
    async handle(context, params, _, response): Promise<void> {
      const selection = await readSelection(context, params);
      const { layer } = selection;
      const batches = streamFeatures(context.db, selection);
      await sendPieces(response, writeGeoJson({ layer, columns: columnsOf(layer), batches }, cellOf));
    },
  }),
  route({
    method: "get",
    path: "/api/layers/{layer}/arcgis",
    summary: "What ArcGIS's web client would lose of a layer's items",
    forScreen: true,
    params: z.object({ layer: z.string() }),
    async handle(context, params): Promise<ArcgisLosses> {
      const layer = await openLayer(context, params.layer);
      return { columns: (await leadingFeatures(context.db, layer)).unshown, isMixed: formsGiven(layer).length > 1 };
    },
  }),
];

function rootOf(request: Request): string {
  return `${originOf(request)}/ogc`;
}
