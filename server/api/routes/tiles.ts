import { z } from "zod";
import { layerTile } from "../../app/layers/layer-tile.ts";
import { readSelection, selectionParams, typedColumn } from "../../app/layers/query/selection.ts";
import { UsageError } from "../../model/errors.ts";
import { GROUPINGS, MAX_TILE_ZOOM } from "../../model/layer/tiles.ts";
import { originOf, type Route, route, wholeNumber } from "../http/route.ts";
import { summarise } from "./layers.ts";

const tileParams = selectionParams.extend({
  show: z.enum(GROUPINGS).default("pins"),
  colour: z.string().optional().describe("A column, whose value each feature then carries as pin_value"),
  properties: z.stringbool().default(true).describe("Whether a lone feature carries its properties"),
});

export const tileRoutes: Route[] = [
  route({
    method: "get",
    path: "/tiles/{layer}.json",
    summary: "A layer's TileJSON. Its tiles keep the filter that it is given",
    params: tileParams,
    async handle(context, params, request): Promise<object> {
      const { name, bounds, columns } = summarise((await readSelection(context, params)).layer);
      const own = columns.map(({ key, type }) => [key, type === "number" ? "Number" : "String"]);
      const fields = { ...Object.fromEntries(own), pin_id: "String", pin_count: "Number", pin_cluster: "Boolean" };
      const origin = originOf(request);
      return {
        tilejson: "3.0.0",
        name,
        tiles: [`${origin}/tiles/${encodeURIComponent(name)}/{z}/{x}/{y}.pbf${new URL(request.url, origin).search}`],
        minzoom: 0,
        maxzoom: MAX_TILE_ZOOM,
        bounds: bounds ?? undefined,
        vector_layers: [{ id: name, fields }],
      };
    },
  }),
  route({
    method: "get",
    path: "/tiles/{layer}/{z}/{x}/{y}.pbf",
    summary: "A vector tile of a layer, with its shapes, and a point for each other place or cluster",
    params: tileParams.extend({ z: wholeNumber.max(24), x: wholeNumber, y: wholeNumber }),
    gives: "application/vnd.mapbox-vector-tile",
    async handle(context, params, _, response): Promise<void> {
      if (Math.max(params.x, params.y) >= 2 ** params.z) throw new UsageError(`Zoom ${params.z} has no such tile.`);
      const { layer, filter, columns } = await readSelection(context, params);
      const colour = params.colour ? typedColumn(params.colour, columns) : undefined;
      response.send(Buffer.from(await layerTile(context.db, { layer, filter }, { ...params, colour })));
    },
  }),
];
