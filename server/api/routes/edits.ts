import { z } from "zod";
import { makeEdit, undoEdit } from "../../app/edits/make-edit.ts";
import { spellingsIn, suggestMerges } from "../../app/edits/suggest-merges.ts";
import { openLayer } from "../../app/layers/open-layer.ts";
import { findColumn } from "../../app/layers/query/conditions.ts";
import type { EditPage, Spellings } from "../../contract/edits.ts";
import { validate } from "../../lib/validate.ts";
import { editChange } from "../../model/layer/edit.ts";
import { columnsOf } from "../../model/layer/layer-columns.ts";
import { listEdits } from "../../store/edits/edits.ts";
import { indexOf } from "../../store/layers/layer-index.ts";
import { actorOf, limit, type Route, route, wholeNumber } from "../http/route.ts";

const MAX_SPELLINGS_LISTED = 1000;
const layerParams = z.object({ layer: z.string() });

export const editRoutes: Route[] = [
  route({
    method: "get",
    path: "/api/layers/{layer}/edits",
    summary:
      "A layer's edits, newest first, with who made each. One is flagged if its source has since changed the value",
    params: layerParams.extend({
      feature: z
        .string()
        .regex(/^[\w-]{1,64}$/, "must be a feature's id")
        .optional(),
      only: z.enum(["standing", "flagged"]).optional(),
      limit,
      offset: wholeNumber.default(0),
    }),
    handle: async (context, { layer, ...query }): Promise<EditPage> =>
      listEdits(context.db, (await openLayer(context, layer)).name, query),
  }),
  route({
    method: "post",
    path: "/api/layers/{layer}/edits",
    summary: "Edit a layer: correct a value, merge spellings, hide records, add a record, or add a column",
    params: layerParams,
    body: editChange,
    handle: (context, { layer }, request, response) =>
      makeEdit(context, layer, validate(editChange, request.body, "The edit"), actorOf(response)),
  }),
  route({
    method: "post",
    path: "/api/layers/{layer}/edits/{id}/undo",
    summary: "Undo an edit. An earlier date still shows it",
    params: layerParams.extend({ id: wholeNumber }),
    handle: (context, { layer, id }, _, response) => undoEdit(context, layer, id, actorOf(response)),
  }),
  route({
    method: "get",
    path: "/api/layers/{layer}/spellings",
    summary: "A field's values, and the groups of them that may be spellings of one thing",
    params: layerParams.extend({ field: z.string() }),
    async handle(context, params): Promise<Spellings> {
      const layer = await openLayer(context, params.layer);
      const column = findColumn(
        params.field,
        columnsOf(layer).filter(({ field, reads }) => field !== undefined && !reads),
      );
      const all = spellingsIn(await (await indexOf(context.db, layer)).cells(column));
      const values = all.slice(0, MAX_SPELLINGS_LISTED);
      return { values, others: all.length - values.length, suggested: suggestMerges(all) };
    },
  }),
];
