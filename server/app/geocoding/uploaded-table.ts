import { createWriteStream } from "node:fs";
import { basename } from "node:path";
import { pipeline } from "node:stream/promises";
import type { TableCounts, TablePreview } from "../../contract/geocoding.ts";
import { resultOf } from "../../formats/geocoded/geocoded-table.ts";
import { type GeocodedFormat, geocodedWriter } from "../../formats/geocoded/write-geocoded.ts";
import { neededTown } from "../../ingest/stored-gazetteer.ts";
import { inPool, READING_FILES } from "../../ingest/threads.ts";
import { UsageError } from "../../model/errors.ts";
import { describeAccount } from "../../model/source/file-account.ts";
import type { Geocoding } from "../../model/town/geocoding.ts";
import type { Sql } from "../../store/db/database.ts";
import { listReference } from "../../store/town/reference.ts";
import { type Geocoder, geocodeTable, openAddressTable, type TableOptions } from "./geocode-table.ts";
import { geocodeStored } from "./look-up.ts";

type Options = TableOptions & { columns: string[]; format: GeocodedFormat };

const PREVIEW_ROWS = 8;

export const previewTable = inPool(import.meta.url, preview, READING_FILES);
/** Writes the geocoded table to `output`, and gives its counts and what was left out of it. */
export const geocodeTableInto = inPool(import.meta.url, write, READING_FILES);

async function preview(sql: Sql, path: string, options: Options): Promise<TablePreview> {
  const geocoder = await geocoderIn(sql);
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
}

async function write(
  sql: Sql,
  path: string,
  options: Options,
  output: string,
): Promise<{ counts: TableCounts; account: string[] }> {
  const geocoder = await geocoderIn(sql);
  const table = await openAddressTable(path, geocoder.country, options);
  const { batches } = await geocodeTable(table, geocoder, options.columns);
  const writer = geocodedWriter(options.format, table.columns, geocoder.hasParcels);
  const counts: TableCounts = {};
  async function* text(): AsyncIterable<string> {
    yield writer.start;
    for await (const batch of batches) {
      for (const { status, reason } of batch.map(({ geocoding }) => geocoding))
        counts[status] = { ...counts[status], [reason]: (counts[status]?.[reason] ?? 0) + 1 };
      yield writer.rows(batch);
    }
    yield writer.end;
  }
  await pipeline(text, createWriteStream(output));
  return { counts, account: describeAccount(table.account) };
}

async function geocoderIn(sql: Sql): Promise<Geocoder> {
  const hasParcels = (await listReference(sql)).some(({ role }) => role === "parcels");
  return {
    country: (await neededTown(sql)).country,
    hasParcels,
    geocodeAll: (addresses) => geocodeStored(sql, addresses),
  };
}
