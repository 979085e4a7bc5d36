import { z } from "zod";
import { columnsOfFile, previewImport, tablesOfFile } from "../../app/import/preview-import.ts";
import { startImport } from "../../app/import/start-import.ts";
import type { ImportPreview } from "../../contract/imports.ts";
import { validate } from "../../lib/validate.ts";
import { type ShownRun, shownRun } from "../../model/source/run.ts";
import { sourceSettings } from "../../model/source/source.ts";
import { describeChange } from "../access/audit.ts";
import { callerOf, type Route, route } from "../http/route.ts";
import { withUploads } from "../http/uploads.ts";

const columns = z.union([z.string().transform((name) => [name]), z.array(z.string())]).default([]);
const fields = z.object({
  layer: sourceSettings.shape.name,
  source: sourceSettings.shape.layer.describe("A name for this file's part of a layer that has other sources"),
  replace: z.stringbool().optional().describe("Move the source here from another layer"),
  address: columns.describe("The columns that make up the address, in order. By default they are worked out"),
  key: columns.describe("The columns that identify a row from one import to the next"),
  table: z
    .string()
    .optional()
    .describe("One sheet or layer of a file that has several, or * for all with the same columns"),
  asOf: z
    .union([z.iso.date(), z.iso.datetime({ offset: true })], "must be a date such as 2026-03-31")
    .optional()
    .describe("The day on which a past file was made, to load it as history"),
  crs: z.string().optional(),
  encoding: z.string().optional(),
  locale: sourceSettings.shape.locale,
  blurMetres: z.coerce
    .number()
    .pipe(sourceSettings.shape.blurMetres.unwrap())
    .optional()
    .describe(
      "How far the file's points may be from the true places. It holds for the next file too, until 0 is given",
    ),
});
const previewFields = fields.partial({ layer: true });
const tableFields = fields.pick({ encoding: true });
const upload = { method: "post", takes: "multipart/form-data" } as const;
const files = z.array(z.file());

export const importRoutes: Route[] = [
  route({
    ...upload,
    path: "/api/imports",
    summary: "Start a run that makes a layer of a CSV, XLSX, XML or GIS file, in place of the layer's last file",
    body: fields.extend({ files }),
    handle: (context, _, request, response) =>
      withUploads(request, response, async (paths): Promise<ShownRun & Pick<ImportPreview, "lookalikes">> => {
        const options = validate(fields, { ...request.body }, "The import");
        const run = await startImport(context, paths, options, callerOf(response));
        describeChange(response, "Import a file");
        context.events.emit("run", run.sourceId);
        return { ...shownRun(run), lookalikes: run.lookalikes };
      }),
  }),
  route({
    ...upload,
    path: "/api/imports/columns",
    audited: false,
    summary: "A file's columns, from which to choose its address and its key. Stores nothing",
    body: previewFields.extend({ files }),
    handle: ({ db }, _, request, response) =>
      withUploads(request, response, (paths) =>
        columnsOfFile(db, paths, validate(previewFields, { ...request.body }, "The import")),
      ),
  }),
  route({
    ...upload,
    path: "/api/imports/tables",
    role: "viewer",
    audited: false,
    summary: "A file's sheets or layers, from which to choose one. Stores nothing",
    body: tableFields.extend({ files }),
    handle: ({ db }, _, request, response) =>
      withUploads(request, response, (paths) =>
        tablesOfFile(db, paths, validate(tableFields, { ...request.body }, "The import")),
      ),
  }),
  route({
    ...upload,
    path: "/api/imports/preview",
    audited: false,
    summary: "What importing a file would do: its columns, and its first rows geocoded. Stores nothing",
    body: previewFields.extend({ files }),
    handle: ({ db }, _, request, response) =>
      withUploads(request, response, (paths) =>
        previewImport(db, paths, validate(previewFields, { ...request.body }, "The import")),
      ),
  }),
];
