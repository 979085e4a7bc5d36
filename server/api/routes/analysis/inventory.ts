import { z } from "zod";
import { linedFieldsOf } from "../../../analysis/inventory/inventory.ts";
import { openMerged } from "../../../app/inventory/open-merged.ts";
import { linkRows, splitRow, storyOfRow, viewOf } from "../../../app/inventory/rows.ts";
import { openLayer } from "../../../app/layers/open-layer.ts";
import { asOf } from "../../../app/layers/query/as-of.ts";
import type { MergedSummary } from "../../../contract/inventory.ts";
import { validate } from "../../../lib/validate.ts";
import { EXPORT_FORMATS } from "../../../model/layer/export-formats.ts";
import type { Doubt, LinedField, Vacancy } from "../../../model/layer/merged.ts";
import type { Sql } from "../../../store/db/database.ts";
import { readFindings } from "../../../store/merged/views.ts";
import { actorOf, type Route, route } from "../../http/route.ts";
import { sendTable, TABLE_FORMATS } from "../../http/send-table.ts";
import { summarise } from "../layers.ts";

const MAX_ROWS_LINKED = 10;

const id = z.string().regex(/^[\w~-]{1,80}$/, "must be an id");
const params = z.object({ layer: z.string() });
const rows = z.object({ rows: z.array(id).min(2).max(MAX_ROWS_LINKED).describe("Ids of the merged view") });
const split = z.object({ listings: z.array(id).min(1).max(1000).describe("Their own ids, or their features'") });

export const inventoryRoutes: Route[] = [
  route({
    method: "get",
    path: "/api/layers/{layer}/merged",
    summary: "A layer's merged view: its counts, extent and columns, and how many businesses have closed",
    params: params.extend({ asOf }),
    async handle(context, { layer: name, asOf }): Promise<MergedSummary> {
      const layer = await openMerged(context, name, asOf);
      const { closed = 0, disputed = 0 } = layer.merged ?? {};
      const { features: listings, hidden, isEdited } = summarise(await openLayer(context, name, asOf));
      return { ...summarise(layer), listings, hidden, isEdited, disputed, closed: context.onlyLayers ? 0 : closed };
    },
  }),
  route({
    method: "get",
    path: "/api/layers/{layer}/merged/fields",
    summary: "The column of the merged view that each source's field goes to. A line-up edit changes one",
    params,
    async handle(context, { layer: name }): Promise<LinedField[]> {
      const layer = await openLayer(context, name);
      return linedFieldsOf(layer).filter(({ field }) => !layer.edits?.columns.includes(field));
    },
  }),
  route({
    method: "get",
    path: "/api/layers/{layer}/merged/rows/{id}",
    summary: "A merged row's listings, when each source last saw it, why they are one, and where they disagree",
    params: params.extend({ id, asOf }),
    handle: (context, { layer, id, asOf }) => storyOfRow(context, layer, id, asOf),
  }),
  route({
    method: "post",
    path: "/api/layers/{layer}/merged/rows/{id}/split",
    summary: "Say that some of a row's listings are another business",
    params: params.extend({ id }),
    body: split,
    handle: ({ db }, { layer, id }, request, response) =>
      splitRow(db, layer, id, validate(split, request.body, "The request").listings, actorOf(response)),
  }),
  ...(["join", "keep-apart"] as const).map((verb) =>
    route({
      method: "post",
      path: `/api/layers/{layer}/merged/${verb}`,
      summary:
        verb === "join"
          ? "Say that some rows are one business, at one address or at several"
          : "Say that some rows are different businesses, which ends a suggestion",
      params,
      body: rows,
      handle: ({ db }, { layer }, request, response) =>
        linkRows(db, layer, validate(rows, request.body, "The request").rows, verb === "join", actorOf(response)),
    }),
  ),
  route({
    method: "get",
    path: "/api/layers/{layer}/merged/suggestions",
    summary: "The pairs of rows that may be one business, with the evidence",
    params,
    handle: async ({ db }, { layer }): Promise<Doubt[]> =>
      readFindings(db, (await viewOf({ db }, layer)).viewId, "doubts"),
  }),
  route({
    method: "get",
    path: "/api/layers/{layer}/merged/vacant.json",
    summary: "The addresses that had a business and now have none, with the date and the evidence",
    params,
    handle: ({ db }, { layer }) => vacanciesIn(db, layer),
  }),
  ...TABLE_FORMATS.map((format) =>
    route({
      method: "get",
      path: `/api/layers/{layer}/merged/vacant.${format}`,
      summary: `Those addresses, as ${EXPORT_FORMATS[format].label}`,
      params,
      gives: EXPORT_FORMATS[format].mediaType,
      async handle({ db }, { layer }, _, response): Promise<void> {
        await sendTable(response, format, {
          name: `${layer}-vacant`,
          columns: [
            "address",
            "vacant_since",
            "last_business",
            "evidence",
            "id",
            "geo_place_id",
            "longitude",
            "latitude",
          ],
          rows: (await vacanciesIn(db, layer)).map((one) => [
            ...[one.address, one.since, one.name, one.evidence.join("; "), one.id, one.placeId],
            ...one.pin,
          ]),
        });
      },
    }),
  ),
];

async function vacanciesIn(db: Sql, layer: string): Promise<Vacancy[]> {
  return readFindings(db, (await viewOf({ db }, layer)).viewId, "vacancies");
}
