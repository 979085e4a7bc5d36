import { z } from "zod";
import { cellOf, valuesIn } from "../../formats/layer/values.ts";
import { groupPins, MAX_TILE_FEATURES, type PinGroup } from "../../formats/tiles/group-pins.ts";
import { encodeTile } from "../../formats/tiles/vector-tile.ts";
import { UsageError } from "../../model/errors.ts";
import type { Layer } from "../../model/layer/layer.ts";
import { columnsOf } from "../../model/layer/layer-columns.ts";
import { GROUPINGS, MAX_TILE_ZOOM } from "../../model/layer/tiles.ts";
import type { Sql } from "../../store/db/database.ts";
import { featuresById } from "../../store/layers/features.ts";
import { indexOf } from "../../store/layers/layer-index.ts";
import type { Cell } from "../../store/layers/sort-rows.ts";
import { originOf, type Route, route, wholeNumber } from "../http/route.ts";
import { readSelection, selectionParams, typedColumn } from "./layer-query/selection.ts";
import { summarise } from "./layers.ts";

const tileParams = selectionParams.extend({
  show: z.enum(GROUPINGS).default("pins"),
  colour: z.string().optional().describe("A column, whose value each point then carries as pin_value"),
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
    summary: "A vector tile of a layer, with a point for each place or cluster",
    params: tileParams.extend({ z: wholeNumber.max(24), x: wholeNumber, y: wholeNumber }),
    gives: "application/vnd.mapbox-vector-tile",
    async handle(context, params, _, response): Promise<void> {
      if (Math.max(params.x, params.y) >= 2 ** params.z) throw new UsageError(`Zoom ${params.z} has no such tile.`);
      const { layer, filter, columns } = await readSelection(context, params);
      const index = await indexOf(context.db, layer);
      const cells = params.colour ? await index.cells(typedColumn(params.colour, columns)) : undefined;
      const groups = groupPins(index, await index.passing(filter), params, params.show);
      const lone = groups.filter(({ rows }) => rows.length === 1).map(({ rows }) => index.ids[rows[0]] as string);
      const own = await propertiesOf(
        context.db,
        layer,
        params.properties && lone.length <= 2 * MAX_TILE_FEATURES ? lone : [],
      );
      const points = groups.map((group) => {
        const id = index.ids[group.rows[0]] as string;
        const pin = { pin_id: id, pin_count: group.rows.length, pin_cluster: !group.stacked };
        return {
          x: group.x,
          y: group.y,
          properties: { ...own.get(id), ...pin, ...(cells && sharedValue(group, cells)) },
        };
      });
      response.send(Buffer.from(encodeTile(layer.name, points)));
    },
  }),
];

async function propertiesOf(sql: Sql, layer: Layer, ids: string[]): Promise<Map<string, object>> {
  const columns = columnsOf(layer);
  const valuesOf = valuesIn(layer, columns);
  return new Map(
    (await featuresById(sql, layer, ids)).map((feature) => [
      feature.id,
      Object.fromEntries(valuesOf(feature).map((value, n) => [columns[n]?.key, cellOf(value)])),
    ]),
  );
}

/** The median of numbers, or the text that all of a group have. */
function sharedValue({ rows }: PinGroup, cells: Cell[]): { pin_value?: Cell; pin_mixed?: true } {
  const values = rows.flatMap((row) => cells[row] ?? null);
  const numbers = Float64Array.from(values.filter((value) => typeof value === "number")).sort();
  if (numbers.length) return { pin_value: numbers[(numbers.length - 1) >> 1] };
  return values.every((value) => value === values[0]) ? { pin_value: values[0] } : { pin_mixed: true };
}
