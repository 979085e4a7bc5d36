import { createReadStream } from "node:fs";
import { basename } from "node:path";
import { Readable } from "node:stream";
import type { GeocodedRow } from "../../formats/geocoded/write-geocoded.ts";
import { readCsv } from "../../formats/read/read-csv.ts";
import { unmatched } from "../../geocode/score/decide.ts";
import { chooseAddressColumns } from "../../ingest/kinds/table/address-columns.ts";
import { fileError } from "../../lib/files.ts";
import { formatOfName, isTextTable } from "../../model/file-formats.ts";
import type { FileAccount } from "../../model/source/file-account.ts";
import { type Geocoding, MAX_ADDRESS_LENGTH } from "../../model/town/geocoding.ts";
import { localeIn } from "../../values/locale.ts";

/** A gazetteer in this process, or the server's. */
export interface Geocoder {
  country: string;
  hasParcels: boolean;
  geocodeAll(addresses: string[]): Promise<Geocoding[]>;
}

export interface TableOptions {
  columns: string[];
  encoding?: string;
  table?: string;
}

/** A table whose rows are read as they are asked for. */
export interface AddressTable {
  name: string;
  columns: string[];
  rows: AsyncIterable<{ cells: string[] }>;
  /** Complete once the rows have been read. */
  account: FileAccount;
}

export interface GeocodedTable {
  addressColumns: string[];
  batches: AsyncIterable<GeocodedRow[]>;
}

const BATCH_ROWS = 1000;
const MAX_REMEMBERED_ADDRESSES = 25_000;

/** Text is streamed, so that it may be of any size. The path `-` is standard input. */
export async function openAddressTable(path: string, country: string, options: TableOptions): Promise<AddressTable> {
  const name = path === "-" ? "The input" : basename(path);
  if ((isTextTable(name) || !formatOfName(name)) && !options.table) {
    const { columns, rows, leftOut } = await readCsv(name, bytesOf(path), options.encoding);
    return { name, columns, rows, account: { read: [], leftOut, notes: [] } };
  }
  const { openTable } = await import("../../ingest/kinds/table/read-rows.ts");
  const choices = { ...options, named: options.columns, country, locale: localeIn(country) };
  const { set, columns, account } = await openTable(path, choices);
  const textOf = (value: unknown): string => (typeof value === "object" ? JSON.stringify(value) : String(value));
  const rows = set.features.map(({ properties, surplus = [] }) => ({
    cells: [...columns.map((column) => textOf(properties?.[column] ?? "")), ...surplus],
  }));
  return { name, columns, rows: Readable.from(rows), account };
}

/** Geocodes a table a batch at a time, keeping every row and column in order. */
export async function geocodeTable(
  { name, columns, rows, account }: AddressTable,
  geocoder: Geocoder,
  named: string[],
): Promise<GeocodedTable> {
  const batches = inBatches(rows);
  const first = await batches.next();
  // Copied for each row, so that a column may have any name, such as __proto__.
  const blank = Object.fromEntries(columns.map((column) => [column, ""]));
  const inputOf = (cells: string[]): Record<string, string> => {
    const input = { ...blank };
    for (const [at, column] of columns.entries()) input[column] = cells[at] ?? "";
    if (cells.length > columns.length) input[columns.at(-1) as string] = cells.slice(columns.length - 1).join(",");
    return input;
  };
  const address = chooseAddressColumns(
    { name, columns, sample: (first.value ?? []).map(inputOf) },
    named,
    geocoder.country,
  );
  account.notes.push(...address.notes);
  const geocodeOnce = withoutRepeats(geocoder);
  async function* geocodeBatches(): AsyncIterable<GeocodedRow[]> {
    for (let batch = first; !batch.done; batch = await batches.next()) {
      const inputs = batch.value.map(inputOf);
      const results = await geocodeOnce(inputs.map(address.addressOf));
      // With one column, commas are the address's own. With more, there is no telling which cell was split.
      const isBroken = batch.value.map((cells) => columns.length > 1 && cells.length > columns.length);
      yield inputs.map((input, at) => ({
        input,
        geocoding: isBroken[at] ? unmatched("broken-row") : (results[at] as Geocoding),
      }));
    }
  }
  return { addressColumns: address.columns, batches: geocodeBatches() };
}

/** Permits, calls and inspections come back to the same addresses, and each is geocoded once. */
function withoutRepeats(geocoder: Geocoder): Geocoder["geocodeAll"] {
  const known = new Map<string, Geocoding>();
  return async (addresses) => {
    const results = addresses.map((address) => known.get(address));
    const fresh = await geocoder.geocodeAll(addresses.filter((_, at) => !results[at]));
    let next = 0;
    return addresses.map((address, at) => {
      const result = results[at] ?? (fresh[next++] as Geocoding);
      if (known.size < MAX_REMEMBERED_ADDRESSES && address.length <= MAX_ADDRESS_LENGTH) known.set(address, result);
      return result;
    });
  };
}

async function* bytesOf(path: string): AsyncIterable<Buffer> {
  try {
    yield* path === "-" ? process.stdin : createReadStream(path);
  } catch (error) {
    throw fileError("read", path, error);
  }
}

async function* inBatches(rows: AddressTable["rows"]): AsyncGenerator<string[][], undefined> {
  let batch: string[][] = [];
  for await (const { cells } of rows) {
    if (batch.push(cells) < BATCH_ROWS) continue;
    yield batch;
    batch = [];
  }
  if (batch.length) yield batch;
}
