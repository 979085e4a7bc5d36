import { neededTown } from "../../ingest/stored-gazetteer.ts";
import { UsageError } from "../../model/errors.ts";
import type { Layer } from "../../model/layer/layer.ts";
import { fieldsOfLayer } from "../../model/layer/layer-columns.ts";
import { type DataRecord, textsOf } from "../../model/record.ts";
import { describeAccount } from "../../model/source/file-account.ts";
import type { Geocoding } from "../../model/town/geocoding.ts";
import type { Sql } from "../../store/db/database.ts";
import { streamFeatures } from "../../store/layers/features.ts";
import { geocodeTable, openAddressTable } from "../geocoding/geocode-table.ts";
import { geocodeStored } from "../geocoding/look-up.ts";

/** A layer or a spreadsheet, as one side of a join. */
export interface Side {
  name: string;
  columns: string[];
  rows: SideRow[];
  notes: string[];
}

export interface SideRow {
  id: string;
  cells: DataRecord;
  /** Set for a join by place. */
  place?: { id?: string; address: string };
}

export const MAX_JOIN_ROWS = 250_000;

export async function sideOfLayer(sql: Sql, layer: Layer): Promise<Side> {
  checkSize(
    layer.name,
    layer.parts.reduce((sum, { contents }) => sum + contents.features, 0),
  );
  const rows: SideRow[] = [];
  for await (const features of streamFeatures(sql, { layer, filter: { geometry: "pin" } })) {
    for (const { id, record, geocoding, query } of features)
      rows.push({ id, cells: record, place: placeOf(geocoding, query) });
  }
  return { name: layer.name, columns: fieldsOfLayer(layer).map(({ name }) => name), rows, notes: [] };
}

export async function sideOfFile(
  sql: Sql,
  path: string,
  options: { table?: string; encoding?: string; byPlace: boolean; theirField?: string },
): Promise<Side> {
  const { country } = await neededTown(sql);
  const table = await openAddressTable(path, country, { ...options, columns: [] });
  const { name, columns } = table;
  const rows: SideRow[] = [];
  const add = (cells: DataRecord, place?: SideRow["place"]): void =>
    checkSize(name, rows.push({ id: String(rows.length + 1), cells, place }));
  if (options.byPlace) {
    const geocoder = { country, hasParcels: false, geocodeAll: (addresses: string[]) => geocodeStored(sql, addresses) };
    const { addressColumns, batches } = await geocodeTable(
      table,
      geocoder,
      options.theirField ? [options.theirField] : [],
    );
    for await (const batch of batches) {
      for (const { input, geocoding } of batch)
        add(input, placeOf(geocoding, addressColumns.map((column) => input[column]).join(" ")));
    }
    table.account.notes.push(`Its addresses were read from ${addressColumns.join(", ")}.`);
  } else {
    for await (const { cells } of table.rows) {
      if (cells.slice(columns.length).some(Boolean)) {
        throw new UsageError(
          `Row ${rows.length + 1} of ${name} has more cells than its header. Put quotes round any value that holds the separator.`,
        );
      }
      add(Object.fromEntries(columns.map((column, n) => [column, cells[n] ?? ""])));
    }
  }
  if (!rows.length) throw new UsageError(`${name} has a header, but no rows.`);
  return { name, columns, rows, notes: describeAccount(table.account) };
}

/** As the database reads a field: a list is its JSON. */
export function keyTextOf({ cells }: SideRow, column: string): string {
  const value = Object.hasOwn(cells, column) ? cells[column] : "";
  return typeof value === "string" ? value : JSON.stringify(value);
}

export function valuesOf({ cells }: SideRow, column: string): string[] {
  return Object.hasOwn(cells, column)
    ? textsOf(cells[column])
        .map((text) => text.trim())
        .filter(Boolean)
    : [];
}

function placeOf(geocoding: Geocoding, address: string): SideRow["place"] {
  return { id: geocoding.status === "matched" ? geocoding.location.placeId : undefined, address };
}

function checkSize(name: string, rows: number): void {
  if (rows <= MAX_JOIN_ROWS) return;
  throw new UsageError(
    `${name} has more than ${MAX_JOIN_ROWS.toLocaleString("en")} rows, which is the limit for a join.`,
  );
}
