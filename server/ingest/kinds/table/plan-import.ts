import { vocabularyOf } from "../../../address/vocabulary.ts";
import { freeName } from "../../../formats/read/feature-set.ts";
import { joinAddress } from "../../../geocode/locate-record.ts";
import { UsageError } from "../../../model/errors.ts";
import { roleOf } from "../../../model/layer/field-roles.ts";
import { type DataRecord, textsOf } from "../../../model/record.ts";
import type { FileAccount } from "../../../model/source/file-account.ts";
import type { FileReading, ImportedColumns, SourceSettings } from "../../../model/source/source.ts";
import { keyOfName } from "../../../model/town/column-names.ts";
import { type AddressColumns, chooseAddressColumns, findColumn } from "./address-columns.ts";
import { pointsOf } from "./file-points.ts";
import type { FileShapes } from "./file-shapes.ts";
import type { Rows } from "./read-rows.ts";

export interface ImportChoices {
  address: string[];
  key: string[];
  /** The rows are known to have no column of addresses, so none is looked for. */
  hasNoAddress?: boolean;
  /** The rows are wanted even if nothing here says where they are. */
  mayLackPlace?: boolean;
  /** Whether a column is made of the address's parts, where earlier rows of the same table have settled that. */
  joinsAddress?: boolean;
  /** Their points may be off. Such rows seldom have an address, and `2` bedrooms beside `Elm St flat` must not make one. */
  isBlurred?: boolean;
}

/** A file as it will be imported. */
export interface ImportPlan {
  file: string;
  fields: string[];
  records: DataRecord[];
  shapes: FileShapes;
  columns: ImportedColumns;
  /** What to geocode: the address's columns, or the one that was made of them. */
  addressFields: string[];
  reading: FileReading;
  account: FileAccount;
}

const NAMES_ADDRESS = /addr|adres|anschrift|street|strasse|endereco|direccion|indirizzo|logradouro/;
const SAMPLE_ROWS = 1000;
// A column with a few gaps or repeats still tells nearly every row apart.
const MIN_KEY_VARIETY = 0.9;

/**
 * Works out what locates a row and what identifies it, where the user has not said. The rows' records are completed in
 * place: there may be a million.
 */
export async function planImport(rows: Rows, choices: ImportChoices, country: string): Promise<ImportPlan> {
  const sample = rows.records.slice(0, SAMPLE_ROWS).map(flat);
  const table = { name: rows.file, columns: rows.columns, sample };
  const found = choices.hasNoAddress ? undefined : addressIn(table, choices.address, country);
  const isGuessOfBlurred = choices.isBlurred && !choices.address.length;
  const address =
    isGuessOfBlurred && !found?.columns.some((name) => NAMES_ADDRESS.test(keyOfName(name))) ? undefined : found;
  const { points, isWeighed, shapes, notes } = await pointsOf(rows, Boolean(address), country);
  if (!address && !points && !choices.mayLackPlace) {
    throw new UsageError(
      `No column of ${rows.file} looks like an address or coordinates. Name one or more with --address. ${listColumns(rows)}`,
    );
  }
  const pad = postcodePadder(rows.columns, country);
  const inParts =
    address && (choices.joinsAddress ?? sample.some((row) => address.addressOf(row) !== joined(row, address.columns)));
  const whole = inParts ? freeName("full_address", rows.columns) : undefined;
  const point = points && ([freeName("point_lon", rows.columns), freeName("point_lat", rows.columns)] as const);
  const { records } = rows;
  const key = choices.key.length ? columnsNamed(choices.key, rows) : guessKey(rows, address?.columns ?? []);
  for (const [at, record] of records.entries()) {
    pad(record);
    const line = whole && address?.addressOf(flat(record));
    if (whole && line) record[whole] = line;
    const [lon, lat] = points?.[at]?.map((axis) => axis.toFixed(7)) ?? [];
    if (point && lon && lat) Object.assign(record, { [point[0]]: lon, [point[1]]: lat });
  }
  return {
    file: rows.file,
    fields: [...rows.columns, ...(whole ? [whole] : []), ...(point ?? [])],
    records,
    shapes,
    columns: { address: address?.columns ?? [], key, point, isWeighed, hasShapes: shapes && true },
    addressFields: whole ? [whole] : (address?.columns ?? []),
    reading: rows.reading,
    account: { ...rows.account, notes: [...rows.account.notes, ...(address?.notes ?? []), ...notes] },
  };
}

/** The settings of a source that follow from its file. */
export function settingsOf({ addressFields, columns }: ImportPlan): Pick<SourceSettings, "address" | "key"> {
  return {
    address: addressFields.length ? addressFields : undefined,
    key: columns.key.length ? columns.key : undefined,
  };
}

/** A file with points of its own needs no address. */
function addressIn(...[table, named, country]: Parameters<typeof chooseAddressColumns>): AddressColumns | undefined {
  try {
    return chooseAddressColumns(table, named, country);
  } catch (error) {
    if (named.length || !(error instanceof UsageError)) throw error;
    return undefined;
  }
}

/** Puts back the leading zeros that a spreadsheet took off. */
function postcodePadder(columns: string[], country: string): (record: DataRecord) => void {
  const length = vocabularyOf(country).countries[0]?.postcodeLength ?? 0;
  const postcodes = columns.filter((column) => roleOf(column) === "postcode");
  return (record) => {
    const short = postcodes.filter((column) => /^\d{3,}$/.test(String(record[column])));
    for (const column of short) record[column] = String(record[column]).padStart(length, "0");
  };
}

/** A licence number or an id; otherwise the name and the address. A row's number is no key: the next export shifts it. */
function guessKey(rows: Rows, address: string[]): string[] {
  const { columns, records, ownKey, pointNumber } = rows;
  if (pointNumber) {
    const firsts = records.filter((record) => (record[pointNumber] ?? "1") === "1");
    return [...guessKey({ ...rows, records: firsts, pointNumber: undefined }, address), pointNumber];
  }
  const identifies = (column: string): boolean => {
    const values = records.map((record) => textsOf(record[column]).join(" "));
    const isRowNumber = values.every((value, at) => Number(value) - at === Number(values[0]) && Number(values[0]) < 2);
    return !isRowNumber && new Set(values.filter(Boolean)).size >= records.length * MIN_KEY_VARIETY;
  };
  const withRole = (...roles: string[]): string[] => columns.filter((column) => roles.includes(roleOf(column) ?? ""));
  const ids = [...withRole("licence"), ...columns.filter((column) => /(^|[\W_])id$/i.test(column))];
  // A database's primary key may well count from 1.
  const id = ids.find(identifies) ?? (ownKey && (rows.set.idColumn || identifies(ownKey)) ? ownKey : undefined);
  if (id) return [id];
  const key = new Set([...withRole("name", "tradeName", "legalName", "title").slice(0, 1), ...address]);
  return key.size ? [...key] : columns.slice(0, 1);
}

function columnsNamed(names: string[], rows: Rows): string[] {
  const find = (name: string): string | undefined => findColumn(rows.columns, name);
  return names
    .flatMap((name) => (find(name) ? name : name.split(",")))
    .map((name) => {
      const column = find(name);
      if (column === undefined) throw new UsageError(`${rows.file} has no column "${name}". ${listColumns(rows)}`);
      return column;
    });
}

function listColumns({ columns }: Rows): string {
  return `Its columns are: ${columns.join(", ")}.`;
}

function flat(record: DataRecord): Record<string, string> {
  return Object.fromEntries(
    Object.entries(record).map(([field, value]) => [field, textsOf(value).join(", ").replace(/\n+/g, " ")]),
  );
}

function joined(row: Record<string, string>, columns: string[]): string {
  return joinAddress(columns.map((column) => row[column] ?? ""));
}
