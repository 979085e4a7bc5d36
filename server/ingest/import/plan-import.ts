import { wordsOf } from "../../address/tokens.ts";
import { vocabularyOf } from "../../address/vocabulary.ts";
import { middleOf } from "../../geocode/areas.ts";
import { joinAddress } from "../../geocode/locate-record.ts";
import { UsageError } from "../../model/errors.ts";
import { roleOf } from "../../model/field-roles.ts";
import { type DataRecord, textsOf } from "../../model/record.ts";
import type { ImportedColumns, SourceSettings } from "../../model/source.ts";
import { type AddressColumns, chooseAddressColumns } from "../address-columns.ts";
import { guessPosition } from "../reference/guess-position.ts";
import { placeFeatures } from "../reference/place-features.ts";
import { profileColumns } from "../reference/profile-columns.ts";
import type { Rows } from "./read-rows.ts";

export interface ImportChoices {
  address: string[];
  key: string[];
  crs?: string;
}

/** A file as it will be imported. */
export interface ImportPlan {
  file: string;
  fields: string[];
  records: DataRecord[];
  columns: ImportedColumns;
  /** What to geocode: the address's columns, or the one that was made of them. */
  addressFields: string[];
}

const SAMPLE_ROWS = 1000;
// A column with a few gaps or repeats still tells nearly every row apart.
const MIN_KEY_VARIETY = 0.9;

/** Works out what locates a row and what identifies it, where the user has not said. */
export async function planImport(rows: Rows, choices: ImportChoices, country: string): Promise<ImportPlan> {
  const sample = rows.records.slice(0, SAMPLE_ROWS).map(flat);
  const table = { name: rows.file, columns: rows.columns, sample };
  const address = addressIn(table, choices.address, country);
  const points = await pointsOf(rows, Boolean(address), choices.crs, country);
  if (!address && !points) {
    throw new UsageError(
      `No column of ${rows.file} looks like an address or coordinates. Name one or more with --address. ${listColumns(rows)}`,
    );
  }
  const padded = rows.records.map(postcodePadder(rows.columns, country));
  const inParts = address && sample.some((row) => address.addressOf(row) !== joined(row, address.columns));
  const whole = inParts ? freeName("full_address", rows.columns) : undefined;
  const point = points && ([freeName("point_lon", rows.columns), freeName("point_lat", rows.columns)] as const);
  const records = padded.map((record, at) => {
    const line = whole && address?.addressOf(flat(record));
    const [lon, lat] = points?.[at] ?? [];
    return {
      ...record,
      ...(whole && line && { [whole]: line }),
      ...(point && lon && lat && { [point[0]]: lon, [point[1]]: lat }),
    };
  });
  const key = choices.key.length ? columnsNamed(choices.key, rows) : guessKey(rows, address?.columns ?? []);
  return {
    file: rows.file,
    fields: [...rows.columns, ...(whole ? [whole] : []), ...(point ?? [])],
    records,
    columns: { address: address?.columns ?? [], key, point },
    addressFields: whole ? [whole] : (address?.columns ?? []),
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

/**
 * A GIS file's shapes are its word on where things are. A table's coordinates beside an address often come from some
 * other geocoder, so those are only weighed, as a page's are.
 */
async function pointsOf(
  { file, set }: Rows,
  hasAddress: boolean,
  crs: string | undefined,
  country: string,
): Promise<(string[] | undefined)[] | undefined> {
  const hasShapes = set.features.some(({ geometry }) => geometry);
  if (!hasShapes && hasAddress) return undefined;
  const columns = hasShapes ? {} : guessPosition(profileColumns(set.features, vocabularyOf(country)), Boolean(crs));
  if (!hasShapes && !Object.keys(columns).length) return undefined;
  await placeFeatures(file, set, columns, crs);
  return set.features.map(({ geometry }) => (geometry ? middleOf(geometry).map((axis) => axis.toFixed(7)) : undefined));
}

/** Puts back the leading zeros that a spreadsheet took off. */
function postcodePadder(columns: string[], country: string): (record: DataRecord) => DataRecord {
  const length = vocabularyOf(country).countries[0]?.postcodeLength ?? 0;
  const postcodes = columns.filter((column) => roleOf(column) === "postcode");
  return (record) => {
    const short = postcodes.filter((column) => /^\d{3,}$/.test(String(record[column])));
    return { ...record, ...Object.fromEntries(short.map((at) => [at, String(record[at]).padStart(length, "0")])) };
  };
}

/** A licence number or an id; otherwise the name and the address. A row's number is no key: the next export shifts it. */
function guessKey({ columns, records }: Rows, address: string[]): string[] {
  const identifies = (column: string): boolean => {
    const values = records.map((record) => textsOf(record[column]).join(" "));
    const isRowNumber = values.every((value, at) => Number(value) - at === Number(values[0]) && Number(values[0]) < 2);
    return !isRowNumber && new Set(values.filter(Boolean)).size >= records.length * MIN_KEY_VARIETY;
  };
  const withRole = (...roles: string[]): string[] => columns.filter((column) => roles.includes(roleOf(column) ?? ""));
  const ids = [...withRole("licence"), ...columns.filter((column) => /(^|[\W_])id$/i.test(column))];
  const id = ids.find(identifies);
  if (id) return [id];
  const key = new Set([...withRole("name", "tradeName", "legalName", "title").slice(0, 1), ...address]);
  return key.size ? [...key] : columns.slice(0, 1);
}

function columnsNamed(names: string[], rows: Rows): string[] {
  const find = (name: string): string | undefined =>
    rows.columns.find((column) => column === name) ??
    rows.columns.find((column) => wordsOf(column).join("") === wordsOf(name).join(""));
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

function freeName(name: string, taken: string[]): string {
  return taken.includes(name) ? freeName(`${name}_2`, taken) : name;
}

function flat(record: DataRecord): Record<string, string> {
  return Object.fromEntries(Object.entries(record).map(([field, value]) => [field, textsOf(value).join(", ")]));
}

function joined(row: Record<string, string>, columns: string[]): string {
  return joinAddress(columns.map((column) => row[column] ?? ""));
}
