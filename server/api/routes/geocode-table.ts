import { createReadStream } from "node:fs";
import { parse } from "node:path";
import { pipeline } from "node:stream/promises";
import { z } from "zod";
import { geocodeTableInto, previewTable } from "../../app/geocoding/uploaded-table.ts";
import type { TablePreview } from "../../contract/geocoding.ts";
import { validate } from "../../lib/validate.ts";
import { UsageError } from "../../model/errors.ts";
import { shorten } from "../../model/layer/layer-columns.ts";
import { type Route, route } from "../http/route.ts";
import { withUploads } from "../http/uploads.ts";

/** Proxies refuse long headers. The preview has the whole account. */
const MAX_ACCOUNT_BYTES = 1000;

const fields = z.object({
  columns: z
    .string()
    .optional()
    .transform((text) => text?.split(/\r?\n/).filter(Boolean) ?? [])
    .describe("The address's columns, one to a line. Left out, they are worked out"),
  encoding: z.string().optional(),
  table: z.string().optional().describe("One sheet of a workbook, or * for all with the same columns"),
  format: z.enum(["csv", "jsonl", "geojson"]).default("csv"),
});
const upload = {
  method: "post",
  role: "viewer",
  takes: "multipart/form-data",
  body: fields.extend({ files: z.file() }),
} as const;

export const geocodeTableRoutes: Route[] = [
  route({
    ...upload,
    path: "/api/geocode/table/preview",
    summary: "A CSV or XLSX table's columns, those that hold the address, and the results of its first rows",
    handle: (context, _, request, response) =>
      withUploads(request, response, async (paths): Promise<TablePreview> => {
        const [path, options] = [onlyFile(paths), validate(fields, { ...request.body }, "The request")];
        return previewTable(context.db, path, options);
      }),
  }),
  route({
    ...upload,
    path: "/api/geocode/table",
    summary:
      "Geocode a CSV or XLSX table, and send it back. The geoglean-counts header counts the results, and geoglean-account says what was left out. Stores nothing",
    gives: "text/csv",
    handle: (context, _, request, response) =>
      withUploads(request, response, async (paths): Promise<void> => {
        const [path, options] = [onlyFile(paths), validate(fields, { ...request.body }, "The request")];
        // Through a file, so that a fault in the last row is an error and not half a download.
        const { counts, account } = await geocodeTableInto(context.db, path, options, `${path}.geocoded`);
        response
          .attachment(`${parse(path).name}-geocoded.${options.format}`)
          .set("geoglean-counts", JSON.stringify(counts))
          .set("geoglean-account", encodeURIComponent(shorten(account.join(" "), MAX_ACCOUNT_BYTES)));
        await pipeline(createReadStream(`${path}.geocoded`), response);
      }),
  }),
];

function onlyFile([path, ...others]: string[]): string {
  if (!path || others.length) throw new UsageError("Send one table, as CSV or XLSX.");
  return path;
}
