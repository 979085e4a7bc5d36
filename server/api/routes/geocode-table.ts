import { createReadStream, createWriteStream } from "node:fs";
import { basename, parse } from "node:path";
import { pipeline } from "node:stream/promises";
import { setImmediate as nextTurn } from "node:timers/promises";
import { z } from "zod";
import { type Geocoder, geocodeTable, openAddressTable } from "../../app/geocoding/geocode-table.ts";
import type { TableCounts, TablePreview } from "../../contract/geocoding.ts";
import { resultOf } from "../../formats/geocoded/geocoded-table.ts";
import { geocodedWriter } from "../../formats/geocoded/write-geocoded.ts";
import { geocode } from "../../geocode/geocode.ts";
import { validate } from "../../lib/validate.ts";
import { UsageError } from "../../model/errors.ts";
import { shorten } from "../../model/layer/layer-columns.ts";
import { describeAccount } from "../../model/source/file-account.ts";
import type { Geocoding } from "../../model/town/geocoding.ts";
import { type ApiContext, type Route, route } from "../http/route.ts";
import { withUploads } from "../http/uploads.ts";
import { gazetteerIn } from "./geocode.ts";

/** Proxies refuse long headers. The preview has the whole account. */
const MAX_ACCOUNT_BYTES = 1000;
const PREVIEW_ROWS = 8;
/** Between this many addresses, other requests get their turn. */
const ADDRESSES_PER_TURN = 100;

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
        const geocoder = await geocoderIn(context);
        const table = await openAddressTable(path, geocoder.country, options);
        const preview: TablePreview = {
          columns: table.columns,
          addressColumns: options.columns,
          rows: [],
          tables: table.account.read,
          account: [],
        };
        // The whole file is read, since totals and notes come last, but only its first rows are geocoded.
        const geocodeAll = (addresses: string[]): Promise<Geocoding[]> =>
          geocoder.geocodeAll(preview.rows.length ? [] : addresses.slice(0, PREVIEW_ROWS));
        try {
          const { addressColumns, batches } = await geocodeTable(table, { ...geocoder, geocodeAll }, options.columns);
          preview.addressColumns = addressColumns;
          for await (const batch of batches) {
            if (preview.rows.length) continue;
            preview.rows = batch
              .slice(0, PREVIEW_ROWS)
              .map(({ input, geocoding }) => ({ input, result: resultOf(geocoding) }));
          }
          if (!preview.rows.length) preview.problem = `${basename(path)} has a header, but no rows.`;
        } catch (error) {
          if (!(error instanceof UsageError)) throw error;
          Object.assign(preview, { rows: [], problem: error.message });
        }
        return { ...preview, account: describeAccount(table.account) };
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
        const geocoder = await geocoderIn(context);
        const table = await openAddressTable(path, geocoder.country, options);
        const { batches } = await geocodeTable(table, geocoder, options.columns);
        const writer = geocodedWriter(options.format, table.columns);
        const counts: TableCounts = {};
        async function* text(): AsyncIterable<string> {
          yield writer.start;
          for await (const batch of batches) {
            if (response.destroyed) return;
            for (const { status, reason } of batch.map(({ geocoding }) => geocoding))
              counts[status] = { ...counts[status], [reason]: (counts[status]?.[reason] ?? 0) + 1 };
            yield batch.map(({ input, geocoding }) => writer.row(input, geocoding)).join("");
          }
          yield writer.end;
        }
        // Through a file, so that a fault in the last row is an error and not half a download.
        await pipeline(text, createWriteStream(`${path}.geocoded`));
        response
          .attachment(`${parse(path).name}-geocoded.${options.format}`)
          .set("geoglean-counts", JSON.stringify(counts))
          .set(
            "geoglean-account",
            encodeURIComponent(shorten(describeAccount(table.account).join(" "), MAX_ACCOUNT_BYTES)),
          );
        await pipeline(createReadStream(`${path}.geocoded`), response);
      }),
  }),
];

function onlyFile([path, ...others]: string[]): string {
  if (!path || others.length) throw new UsageError("Send one table, as CSV or XLSX.");
  return path;
}

async function geocoderIn(context: ApiContext): Promise<Geocoder> {
  const gazetteer = await gazetteerIn(context);
  const geocodeAll = async (addresses: string[]): Promise<Geocoding[]> => {
    const results = [];
    for (const address of addresses) {
      if (results.length % ADDRESSES_PER_TURN === 0) await nextTurn();
      results.push(geocode(gazetteer, address));
    }
    return results;
  };
  return { country: gazetteer.town.country, geocodeAll };
}
