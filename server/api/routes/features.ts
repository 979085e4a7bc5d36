import { z } from "zod";
import { historyFor } from "../../app/layers/feature-history.ts";
import { openLayer } from "../../app/layers/open-layer.ts";
import { findColumn } from "../../app/layers/query/conditions.ts";
import { readSelection, selectionParams } from "../../app/layers/query/selection.ts";
import { markedPage } from "../../app/runs/marked-page.ts";
import { readShownPage } from "../../app/runs/shown-page.ts";
import type { FeaturePage, FeatureView } from "../../contract/layers.ts";
import { samePoint } from "../../formats/tiles/group-pins.ts";
import { NotFoundError } from "../../model/errors.ts";
import { BY_HAND } from "../../model/layer/edit.ts";
import type { Layer, LayerFeature } from "../../model/layer/layer.ts";
import { orderedTwinOf } from "../../model/layer/layer-columns.ts";
import type { GeometryChoice } from "../../model/layer/shape.ts";
import { describeReason } from "../../model/town/reasons.ts";
import type { Sql } from "../../store/db/database.ts";
import { featureHistory } from "../../store/features/versions.ts";
import { featuresById } from "../../store/layers/features.ts";
import { indexOf, type LayerIndex } from "../../store/layers/layer-index.ts";
import { savedContentType } from "../../store/runs/saved-pages.ts";
import { getSource } from "../../store/sources/sources.ts";
import { type ApiContext, limit, type Route, route, wholeNumber } from "../http/route.ts";

const id = z.string().regex(/^[\w-]{1,64}$/, "must be a feature's id");
const featureParams = z.object({ layer: z.string(), id });
const pageParams = selectionParams.extend({ offset: wholeNumber.default(0), limit });
const tableParams = pageParams.extend({
  sort: z.string().optional().describe("A column. Typed fields sort by their value"),
  descending: z.stringbool().default(false),
});

// A saved page keeps its inline look, but has no origin, runs nothing and loads nothing.
const SAVED_PAGE_POLICY = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:";

export const featureRoutes: Route[] = [
  route({
    method: "get",
    path: "/api/layers/{layer}/features",
    summary: "A page of the features that pass the filter, in a column's order",
    params: tableParams,
    async handle(context, params): Promise<FeaturePage> {
      const { layer, index, rows } = await tableRows(context, params);
      return pageOf(context.db, layer, index, rows, params);
    },
  }),
  route({
    method: "get",
    path: "/api/layers/{layer}/features/{id}",
    summary: "One feature, with its shape and the evidence for its pin",
    params: selectionParams
      .pick({ layer: true, asOf: true, merged: true, near: true, within: true, nearWhere: true })
      .extend({ id }),
    async handle(context, params): Promise<FeatureView> {
      const { layer } = await readSelection(context, params);
      return viewOf(await getFeature(context.db, layer, params.id, "shape"), layer);
    },
  }),
  route({
    method: "get",
    path: "/api/layers/{layer}/features/{id}/row",
    summary: "Where a feature comes in the filtered, sorted table, from 0, or null if it is not there",
    params: tableParams.omit({ offset: true, limit: true }).extend({ id }),
    async handle(context, params): Promise<{ row: number | null }> {
      const { index, rows } = await tableRows(context, params);
      const row = rows.indexOf(index.rowOf(params.id) ?? -1);
      return { row: row < 0 ? null : row };
    },
  }),
  route({
    method: "get",
    path: "/api/layers/{layer}/features/{id}/stack",
    summary: "A page of the features that share this one's pin and pass the filter",
    params: pageParams.extend({
      id,
      other: wholeNumber.default(0).describe("Which of its further properties, from 1"),
    }),
    async handle(context, params): Promise<FeaturePage> {
      const { layer, filter, columns } = await readSelection(context, params);
      const index = await indexOf(context.db, layer);
      const row = index.rowOf(params.id);
      if (row === undefined) throw noSuchFeature(layer);
      const spots = await index.spots();
      const [at, passes] = [spots.spotOf(row, params.other), spots.passing(await index.passing(filter))];
      const here = spots.rowsAt(
        [...spots.lons.keys()].filter((spot) => at !== undefined && passes[spot] && samePoint(spots, spot, at)),
      );
      const page = await pageOf(context.db, layer, index, Uint32Array.from(here), params);
      const titleOf = ({ record }: FeatureView): string => String(record[columns[0]?.field ?? ""] ?? "");
      page.features.sort((a, b) => titleOf(a).localeCompare(titleOf(b), "en", { numeric: true }));
      return page;
    },
  }),
  route({
    method: "get",
    path: "/api/layers/{layer}/features/{id}/history",
    summary: "Every version of a feature, each with the page that it came from",
    params: featureParams,
    handle: (context, { layer, id }) => historyFor(context, layer, id),
  }),
  route({
    method: "get",
    path: "/api/layers/{layer}/features/{id}/pages/{run}",
    summary: "The saved page behind the version that a run made, safe to open in a browser",
    params: featureParams.extend({
      run: wholeNumber,
      earlier: z.hash("sha256").optional().describe("The `pageHash` of an earlier listing in an archive"),
    }),
    gives: "text/html",
    async handle(context, { layer, id, run, earlier }, _, response): Promise<void> {
      const { db } = context;
      const version = (await featureHistory(db, (await openLayer(context, layer)).name, id)).find(
        ({ runId, isEarlierListing, pageHash }) => runId === run && (isEarlierListing && pageHash) === earlier,
      );
      if (!version?.pageHash) throw new NotFoundError(`Run ${run} saved no page for that feature.`);
      const bytes = await readShownPage(context, await getSource(db, version.source), version.pageHash);
      const contentType = await savedContentType(db, run, version.pageHash);
      const { type, body } = await markedPage(db, { url: version.url, bytes, contentType }, version.record);
      response.set("content-security-policy", SAVED_PAGE_POLICY).type(type).send(body);
    },
  }),
];

export async function getFeature(
  sql: Sql,
  layer: Layer,
  featureId: string,
  geometry?: GeometryChoice,
): Promise<LayerFeature> {
  const [feature] = await featuresById(sql, layer, [featureId.replaceAll("\0", "")], geometry);
  if (!feature) throw noSuchFeature(layer);
  return feature;
}

function noSuchFeature(layer: Layer): NotFoundError {
  return new NotFoundError(`${layer.name} has no feature with that id at this time. It may have gone from its site.`);
}

async function tableRows(
  context: ApiContext,
  params: Omit<z.output<typeof tableParams>, "offset" | "limit">,
): Promise<{ layer: Layer; index: LayerIndex; rows: Uint32Array }> {
  const { layer, filter, columns } = await readSelection(context, params);
  const sort = params.sort
    ? { column: orderedTwinOf(findColumn(params.sort, columns), columns), descending: params.descending }
    : undefined;
  const index = await indexOf(context.db, layer);
  return { layer, index, rows: await index.rows(filter, sort) };
}

async function pageOf(
  sql: Sql,
  layer: Layer,
  index: LayerIndex,
  rows: Uint32Array,
  page: { offset: number; limit: number },
): Promise<FeaturePage> {
  const features = await featuresById(
    sql,
    layer,
    index.idsOf(rows.subarray(page.offset, page.offset + page.limit)),
    "pin",
  );
  return { total: rows.length, features: features.map((feature) => viewOf(feature, layer)) };
}

function viewOf({ runId, firstSeenMs, lastSeenMs, ...feature }: LayerFeature, layer: Layer): FeatureView {
  const part = layer.parts.find((one) => one.runId === runId);
  return {
    ...feature,
    explanation: describeReason(feature.geocoding.reason),
    source: feature.facts?.sources ?? (feature.url === BY_HAND.url ? BY_HAND.source : (part?.source ?? "")),
    firstSeen: new Date(firstSeenMs).toISOString(),
    lastSeen: new Date(lastSeenMs).toISOString(),
  };
}
