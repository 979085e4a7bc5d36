import type { Request, Response } from "express";
import { z } from "zod";
import { makeJoin, unpartneredCsv } from "../../app/joins/make-join.ts";
import { type JoinPlan, planJoin } from "../../app/joins/plan-join.ts";
import { openLayer } from "../../app/layers/open-layer.ts";
import type { JoinReport } from "../../contract/joins.ts";
import { validate } from "../../lib/validate.ts";
import { UsageError } from "../../model/errors.ts";
import { type ApiContext, actorOf, type Route, route } from "../http/route.ts";
import { withUploads } from "../http/uploads.ts";

const fields = z.object({
  with: z.string().optional().describe("Another layer, in place of a file"),
  by: z.enum(["column", "place"]).default("column"),
  field: z
    .string()
    .optional()
    .describe("The layer's column to compare. Left out, it is the one that shares most values"),
  theirField: z
    .string()
    .optional()
    .describe("The other side's column to compare or, by place, a file's column of addresses"),
  columns: z
    .string()
    .optional()
    .transform((text) => text?.split(/\r?\n/).filter(Boolean))
    .describe("Those to bring over, one to a line. Left out, all are"),
  table: z.string().optional().describe("One sheet of a workbook"),
  encoding: z.string().optional(),
});
const joining = {
  method: "post",
  takes: "multipart/form-data",
  params: z.object({ layer: z.string() }),
  body: fields.extend({ files: z.file().optional() }),
} as const;

export const joinRoutes: Route[] = [
  route({
    ...joining,
    path: "/api/layers/{layer}/joins",
    summary:
      "Add the columns of a spreadsheet or another layer, by a shared column or by place. It is an edit, and can be undone",
    handle: async (context, { layer }, request, response): Promise<JoinReport> =>
      makeJoin(context, layer, await planOf(context, layer, request, response), actorOf(response)),
  }),
  route({
    ...joining,
    path: "/api/layers/{layer}/joins/preview",
    audited: false,
    summary: "What a join would add, and how many on each side would find no partner. Stores nothing",
    handle: async (context, { layer }, request, response): Promise<JoinReport> =>
      (await planOf(context, layer, request, response)).report,
  }),
  route({
    ...joining,
    path: "/api/layers/{layer}/joins/unpartnered",
    audited: false,
    gives: "text/csv",
    summary: "Every row and feature that a join leaves without a partner, with the reason. Stores nothing",
    async handle(context, { layer }, request, response): Promise<void> {
      response.send(unpartneredCsv(layer, await planOf(context, layer, request, response)));
    },
  }),
];

function planOf(context: ApiContext, name: string, request: Request, response: Response): Promise<JoinPlan> {
  return withUploads(
    request,
    response,
    async ([path]) => {
      const { with: other, by, ...choices } = validate(fields, { ...request.body }, "The join");
      if (!path === !other) throw new UsageError("Give one spreadsheet, or name one other layer.");
      const layer = await openLayer(context, name);
      if (!layer.parts.length)
        throw new UsageError(`${name} has no features yet. Crawl it, or import its file, first.`);
      return planJoin(context.db, layer, path ?? (await openLayer(context, other as string)), {
        ...choices,
        byPlace: by === "place",
      });
    },
    { maxFiles: 1 },
  );
}
