import type { Position } from "geojson";
import { columnsOf, type FeatureSet, textAt } from "../../../formats/read/feature-set.ts";
import { reproject } from "../../../formats/read/read-gis.ts";
import { UsageError } from "../../../model/errors.ts";
import { describeAccount } from "../../../model/source/file-account.ts";
import type { RowCondition } from "../../../model/source/link.ts";
import type { ImportedColumns, SourceSettings } from "../../../model/source/source.ts";
import { positionsOf } from "../../../reference/place-features.ts";
import type { Rows } from "../../../services/service.ts";
import { foundShape } from "../../shapes.ts";
import type { Lookups, Reply } from "../kind.ts";
import { findColumn } from "../table/address-columns.ts";
import { planImport } from "../table/plan-import.ts";
import { type OpenedTable, rowsOfTable } from "../table/read-rows.ts";

/** What a run's first rows have settled for the rest. */
export interface Learned {
  fields: string[];
  /** Those of the fields that are the publisher's, and not made here. */
  own: string[];
  columns: ImportedColumns;
  addressFields: string[];
  prose?: string[];
}

export interface StoredLink {
  learned?: Learned;
}

export interface LinkReading extends StoredLink {
  settings: Pick<
    SourceSettings,
    "data" | "where" | "match" | "table" | "crs" | "encoding" | "address" | "key" | "query" | "blurMetres"
  >;
  locale?: string;
  country?: string;
  lookups: Pick<Lookups, "townBounds" | "lastStored">;
}

interface Read extends Pick<Reply, "records" | "shapes"> {
  learned?: StoredLink;
  note?: string;
}

type Hints = Pick<Rows, "key" | "address" | "prose">;

const POINT = ["point_lon", "point_lat"] as const;
/** Swapped axes put a point much farther from the town than this. */
const NEAR_DEGREES = 1;

export async function recordsOfRows(reading: LinkReading, rows: Rows, conditions: RowCondition[]): Promise<Read> {
  const { set } = rows;
  if (rows.mayBeSwapped) await mendAxes(set, reading.lookups);
  const account = { read: [], leftOut: [], notes: set.notes ?? [] };
  const table = { file: "The link", set, columns: columnsOf(set), account, reading: { crs: reading.settings.crs } };
  return recordsOfFile(reading, table, conditions, rows);
}

export async function recordsOfFile(
  { settings, learned, country = "US", lookups }: LinkReading,
  table: OpenedTable,
  conditions: RowCondition[],
  hints: Hints = {},
): Promise<Read> {
  if (!table.set.features.length) return { records: [] };
  // A service may leave out a column that is empty in every row of one page.
  const withEarlier = (own: string[]): string[] => [
    ...new Set([...(learned?.own ?? []), ...own, ...(hints.key ?? [])]),
  ];
  const passes = filterOf(conditions, withEarlier(table.columns));
  const read = rowsOfTable({ ...table, set: { ...table.set, features: table.set.features.filter(passes) } });
  const rows = { ...read, columns: withEarlier(read.columns) };
  if (!rows.records.length) return { records: [] };
  const earlier = learned ?? ((await lookups.lastStored()) as StoredLink | undefined)?.learned;
  const present = (names?: string[]): string[] | undefined =>
    names?.every((name) => rows.columns.includes(name)) && (names.length || learned) ? names : undefined;
  const address =
    settings.address ??
    present(earlier?.columns.address) ??
    hints.address?.filter((name) => rows.columns.includes(name));
  const key = settings.key ?? hints.key ?? (rows.ownKey ? [rows.ownKey] : present(earlier?.columns.key));
  const joinsAddress = learned?.addressFields.some((field) => !learned.own.includes(field));
  const choices = {
    address: address ?? [],
    key: key ?? [],
    hasNoAddress: address?.length === 0,
    mayLackPlace: true,
    joinsAddress,
    isBlurred: Boolean(settings.blurMetres),
  };
  const { records, shapes, fields, columns: chosen, addressFields, account } = await planImport(rows, choices, country);
  const hasPlace = chosen.point || addressFields.length;
  const settled: Learned = {
    fields,
    own: rows.columns,
    // Later rows may have points though these have none.
    columns: chosen.point ? chosen : { ...chosen, point: POINT, isWeighed: true },
    addressFields,
    prose: hints.prose ?? (hasPlace ? undefined : rows.columns),
  };
  return {
    records,
    shapes: shapes?.map((shape) => shape && foundShape(shape, "own")),
    learned: learned ? undefined : { learned: settled },
    note: describeAccount(account).join(" ") || undefined,
  };
}

/** For a service that cannot apply conditions itself. Numbers compare as numbers, and all else as text in any case. */
function filterOf(conditions: RowCondition[], columns: string[]): (feature: FeatureSet["features"][number]) => boolean {
  const tests = conditions.map(({ column, ...condition }) => {
    const found = findColumn(columns, column);
    if (!found) throw new UsageError(`There is no column "${column}". There are: ${columns.join(", ")}.`);
    return { ...condition, column: found };
  });
  return (feature) =>
    tests.every(({ column, operator, value }) => {
      const given = feature.properties?.[column];
      const [text, wanted] = [
        (typeof given === "boolean" ? String(given) : textAt(feature, column)).toLowerCase(),
        value.toLowerCase(),
      ];
      if (operator === "~") return text.includes(wanted);
      const isDay = /^\d{4}-\d\d-\d\d$/.test(wanted);
      const gap = text && wanted ? Number(text.replace(/[$,]/g, "")) - Number(wanted) : Number.NaN;
      const order = Number.isNaN(gap) ? (isDay ? text.slice(0, 10) : text).localeCompare(wanted) : gap;
      if (operator === "=" || operator === "!=") return (order === 0) === (operator === "=");
      if (isDay && text && !/^\d{4}-\d\d-\d\d/.test(text))
        throw new UsageError(
          `"${column}" has dates such as "${text}", which a condition cannot order. Filter the layer instead.`,
        );
      return (
        text !== "" && ((operator.includes("=") && order === 0) || (operator.includes("<") ? order < 0 : order > 0))
      );
    });
}

/** Servers differ on which axis comes first. Where only the other order reaches the town, that is the one. */
export async function mendAxes(
  { features, crs }: FeatureSet,
  lookups: Pick<Lookups, "townBounds" | "lastStored">,
): Promise<void> {
  const positions = features.flatMap(({ geometry }) => (geometry ? positionsOf(geometry) : []));
  const [[x, y] = []] = positions;
  const bounds = x !== undefined && y !== undefined && (await lookups.townBounds());
  if (!bounds) return;
  const [west, south, east, north] = bounds;
  async function isNear(position: Position): Promise<boolean> {
    if (crs) await reproject([position], crs).catch(() => position.fill(Number.NaN));
    const [lon = 0, lat = 0] = position;
    return Math.max(west - lon, lon - east, south - lat, lat - north) < NEAR_DEGREES;
  }
  if (!(await isNear([x, y])) && (await isNear([y, x]))) for (const position of positions) position.reverse();
}
