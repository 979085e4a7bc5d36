import { z } from "zod";
import { type Changes, changesSince, kindsOf, withFeatures } from "../../app/changes/changes-since.ts";
import { since } from "../../app/changes/earlier-layer.ts";
import { openMerged } from "../../app/inventory/open-merged.ts";
import { openLayer, type Viewer } from "../../app/layers/open-layer.ts";
import { selectionParams } from "../../app/layers/query/selection.ts";
import type { ChangeList } from "../../contract/changes.ts";
import { writeChanges } from "../../formats/changes/write-changes.ts";
import { groupBy } from "../../lib/group-by.ts";
import { UsageError } from "../../model/errors.ts";
import { CHANGE_FORMATS, CURSOR_HEADER } from "../../model/layer/changes.ts";
import { EXPORT_FORMATS, NOTE_HEADER } from "../../model/layer/export-formats.ts";
import { columnsOf } from "../../model/layer/layer-columns.ts";
import { formsGiven, shapesGiven } from "../../model/layer/layer-shapes.ts";
import { townZone } from "../../store/town/town-zone.ts";
import { type Route, route } from "../http/route.ts";
import { sendPieces } from "../http/send-pieces.ts";
import { MAX_FILE_FEATURES } from "./exports.ts";

const LISTED_OF_EACH = 300;
const FORMATS = { ...EXPORT_FORMATS, jsonl: { label: "JSON Lines", mediaType: "application/jsonl" } };

const listParams = selectionParams.pick({ layer: true, merged: true }).extend({ since });
const fileParams = listParams.extend({
  geometry: selectionParams.shape.geometry,
  news: z
    .stringbool()
    .default(false)
    .describe("Leave out features that say the same as before, such as those with only a new column"),
});

export const changeRoutes: Route[] = [
  ...CHANGE_FORMATS.map((format) =>
    route({
      method: "get",
      path: `/layers/{layer}/changes.${format}`,
      summary: `What was added, changed, moved and gone since a date or a cursor, as ${FORMATS[format].label}`,
      params: fileParams,
      gives: FORMATS[format].mediaType,
      async handle(context, params, _, response): Promise<void> {
        const all = await changesOf(context, params);
        const { layer, geometry, cursor } = all;
        const changes = all.changes.filter(({ isNews }) => isNews || !params.news);
        if (format === "xlsx" && changes.length > MAX_FILE_FEATURES)
          throw new UsageError(
            `A workbook takes ${MAX_FILE_FEATURES.toLocaleString("en")} changes at most. Ask for CSV.`,
          );
        const pieces = writeChanges(format, {
          layer,
          columns: columnsOf(layer),
          zone: await townZone(context.db),
          batches: withFeatures(context.db, { ...all, changes }),
          hasShapes: shapesGiven(layer, geometry).length > 0,
          forms: formsGiven(layer, geometry),
          note: (text) => response.set(NOTE_HEADER, encodeURIComponent(text)),
        });
        response.attachment(`${layer.name}-changes-since-${params.since.replaceAll(":", "")}.${format}`);
        await sendPieces(response.set(CURSOR_HEADER, cursor).type(FORMATS[format].mediaType), pieces);
      },
    }),
  ),
  route({
    method: "get",
    path: "/api/layers/{layer}/changes",
    forScreen: true,
    summary: "How many features were added, changed, moved and gone, and the first of each",
    params: listParams,
    async handle(context, params): Promise<ChangeList> {
      const { layer, changes } = await changesOf(context, params);
      const news = changes.filter(({ isNews }) => isNews);
      const kinds = groupBy(news, ({ kind }) => kind);
      return {
        counts: kindsOf(layer).map((kind) => ({ kind, count: kinds.get(kind)?.length ?? 0 })),
        news: [...kinds.values()].flatMap((some) => some.slice(0, LISTED_OF_EACH)),
        others: changes.length - news.length,
      };
    },
  }),
];

async function changesOf(viewer: Viewer, params: Omit<z.output<typeof fileParams>, "news">): Promise<Changes> {
  const open = params.merged ? openMerged : openLayer;
  return changesSince(viewer, await open(viewer, params.layer), params.since, params.geometry);
}
