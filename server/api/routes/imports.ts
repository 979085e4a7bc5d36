import { z } from "zod";
import { foreseeTurnover } from "../../app/import/foresee.ts";
import { onlyFile } from "../../app/import/read-rows.ts";
import { type ImportOptions, previewImport, readImport, startImport } from "../../app/import/start-import.ts";
import type { FileTable, ImportPreview } from "../../contract/imports.ts";
import { readFeatures } from "../../formats/read/read-features.ts";
import type { Gazetteer } from "../../geocode/index/gazetteer.ts";
import { locateRow } from "../../ingest/kinds/imported-pages.ts";
import { contentOf } from "../../ingest/publish/identity.ts";
import { validate } from "../../lib/validate.ts";
import { type ShownRun, shownRun } from "../../model/source/run.ts";
import { sourceSettings } from "../../model/source/source.ts";
import { describeChange } from "../access/audit.ts";
import { callerOf, type Route, route } from "../http/route.ts";
import { withUploads } from "../http/uploads.ts";

const SAMPLE_ROWS = 8;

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
  crs: z.string().optional(),
  encoding: z.string().optional(),
  locale: sourceSettings.shape.locale,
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
      withUploads(request, response, async (paths): Promise<string[]> => {
        return (await readImport(db, paths, validate(previewFields, { ...request.body }, "The import"))).rows.columns;
      }),
  }),
  route({
    ...upload,
    path: "/api/imports/tables",
    role: "viewer",
    audited: false,
    summary: "A file's sheets or layers, from which to choose one. Stores nothing",
    body: tableFields.extend({ files }),
    handle: (_context, _params, request, response) =>
      withUploads(request, response, async (paths): Promise<FileTable[]> => {
        const { sets } = await readFeatures(onlyFile(paths), validate(tableFields, { ...request.body }, "The import"));
        return sets.map(({ layer = "", features, isHidden = false }) => ({
          name: layer,
          rows: features.length,
          isHidden,
        }));
      }),
  }),
  route({
    ...upload,
    path: "/api/imports/preview",
    audited: false,
    summary: "What importing a file would do: its columns, and its first rows geocoded. Stores nothing",
    body: previewFields.extend({ files }),
    handle: ({ db, gazetteers }, _, request, response) =>
      withUploads(request, response, async (paths): Promise<ImportPreview> => {
        const options: ImportOptions = validate(previewFields, { ...request.body }, "The import");
        const { plan, earlier, lookalikes } = await previewImport(db, paths, options);
        const { file, records } = plan;
        const gazetteer = (await gazetteers.current()) as Gazetteer;
        return {
          file,
          rows: records.length,
          repeats: records.length - new Set(records.map((record) => contentOf(record))).size,
          turnover: earlier?.publishedRunId ? await foreseeTurnover(db, gazetteer, earlier, plan) : undefined,
          fields: plan.fields,
          columns: plan.columns,
          reading: plan.reading,
          locale: options.locale ?? earlier?.settings.locale,
          account: plan.account,
          lookalikes,
          sample: records.slice(0, SAMPLE_ROWS).map((record) => ({
            record,
            geocoding: locateRow(gazetteer, record, plan.columns, plan.addressFields).geocoding,
          })),
        };
      }),
  }),
];
