import { z } from "zod";
import { healthOf } from "../../app/alerts/health.ts";
import { extentOf } from "../../app/layers/extent.ts";
import { openLayer, openLayers } from "../../app/layers/open-layer.ts";
import { asOf } from "../../app/layers/query/as-of.ts";
import { summariseColumn } from "../../app/layers/query/column-summary.ts";
import { districtsFor, readSelection, selectionParams, typedColumn } from "../../app/layers/query/selection.ts";
import { renameLayer } from "../../app/sources/rename-layer.ts";
import type { ColumnSummary, LayerCount, LayerSummary, ListedLayer } from "../../contract/layers.ts";
import { validate } from "../../lib/validate.ts";
import { joinBounds, type Layer } from "../../model/layer/layer.ts";
import { columnsOf, fieldsOfLayer } from "../../model/layer/layer-columns.ts";
import { formsGiven, shapesGiven } from "../../model/layer/layer-shapes.ts";
import { sourceSettings } from "../../model/source/source.ts";
import { indexOf } from "../../store/layers/layer-index.ts";
import { viewNameOf } from "../../store/layers/layer-views.ts";
import { layerMoments } from "../../store/layers/layers.ts";
import { listSources } from "../../store/sources/sources.ts";
import { callerOf, type Route, route } from "../http/route.ts";

const newName = z.object({ name: sourceSettings.shape.name });

export const layerRoutes: Route[] = [
  route({
    method: "get",
    path: "/api/layers",
    summary: "Every layer, with its counts, extent, columns and age",
    params: z.object({ asOf }),
    async handle(context, params): Promise<ListedLayer[]> {
      const { db } = context;
      const healths = await Promise.all((await listSources(db)).map((source) => healthOf(db, source)));
      return (await openLayers(context, params.asOf)).map((layer) => ({
        ...summarise(layer),
        sources: healths.filter((health) => health.layer === layer.name).map(({ name, state }) => ({ name, state })),
        view: db.kind === "postgres" ? viewNameOf(layer.name) : null,
      }));
    },
  }),
  route({
    method: "get",
    path: "/api/layers/{layer}/count",
    summary: "How many features pass the filter, how many of them have a pin, and their extent",
    params: selectionParams,
    async handle(context, params): Promise<LayerCount> {
      const { layer, filter } = await readSelection(context, params);
      const index = await indexOf(context.db, layer);
      const passes = await index.passing(filter);
      const count = (rows: Uint8Array): number => rows.reduce((sum, one) => sum + one, 0);
      const bounds = await extentOf(index, passes, filter.geometry);
      return { features: count(passes), pinned: count(passes.subarray(0, index.lons.length)), bounds };
    },
  }),
  route({
    method: "get",
    path: "/api/layers/{layer}/summary",
    summary: "A column's commonest values, or its classes and histogram, with counts under the filter",
    params: selectionParams.extend({ column: z.string() }),
    async handle(context, params): Promise<ColumnSummary> {
      const { layer, filter, columns } = await readSelection(context, params);
      const column = typedColumn(params.column, columns);
      const index = await indexOf(context.db, layer);
      return summariseColumn(column, await index.cells(column), await index.passing(filter));
    },
  }),
  route({
    method: "get",
    path: "/api/layers/{layer}/moments",
    summary: "Each time that one of a layer's sources published a run, oldest first",
    params: z.object({ layer: z.string() }),
    handle: async (context, { layer }) => layerMoments(context.db, (await openLayer(context, layer)).name),
  }),
  route({
    method: "post",
    path: "/api/layers/{layer}/rename",
    summary: "Rename a layer. Its grants, tokens and comparisons follow. One that outsiders read takes an admin",
    params: z.object({ layer: z.string() }),
    body: newName,
    handle: (context, { layer }, request, response) =>
      renameLayer(context, layer, validate(newName, request.body, "The change").name, callerOf(response)),
  }),
  route({
    method: "get",
    path: "/api/districts",
    summary: "The town's districts and areas, by file, with their extents",
    handle: (context) => districtsFor(context),
  }),
];

export function summarise(layer: Layer): LayerSummary {
  const contents = layer.parts.map((part) => part.contents);
  return {
    name: layer.name,
    features: contents.reduce((sum, part) => sum + part.features, 0),
    pinned: contents.reduce((sum, part) => sum + part.pinned, 0),
    bounds: contents.map((part) => part.bounds).reduce(joinBounds, null),
    fields: fieldsOfLayer(layer),
    columns: columnsOf(layer),
    observedAt: layer.parts.map((part) => part.observedAt.toISOString()).sort()[0] ?? null,
    forms: formsGiven(layer),
    hasLots: shapesGiven(layer, "shape").length > shapesGiven(layer).length,
    revision: [
      ...layer.parts.map((part) => part.runId),
      ...(layer.areaSets ?? []).map(({ id }) => `a${id}`),
      ...(layer.merged ? [`m${layer.merged.snapshotId}`] : []),
      ...(layer.edits ? [`e${layer.edits.revision}`] : []),
    ].join("-"),
    ownColumns: layer.edits?.columns.filter((name) => fieldsOfLayer(layer).some((field) => field.name === name)) ?? [],
    hidden: (!layer.grant && layer.edits?.hidden) || 0,
    isEdited: layer.edits !== undefined,
  };
}
