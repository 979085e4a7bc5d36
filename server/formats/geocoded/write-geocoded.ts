import type { Geometry } from "geojson";
import type { Geocoding } from "../../model/town/geocoding.ts";
import { csvLine, csvLines } from "../csv-line.ts";
import { resultOf } from "./geocoded-table.ts";

type Cell = string | number | null;

export type GeocodedFormat = "csv" | "jsonl" | "geojson";

export interface GeocodedRow {
  input: Record<string, string>;
  geocoding: Geocoding;
}

/** The text before the rows, of each batch of them, and after them. */
export interface GeocodedWriter {
  start: string;
  rows(batch: GeocodedRow[]): string;
  end: string;
}

const ADDED = ["status", "precision", "lon", "lat", "score", "address", "reason", "place_id"];

export function geocodedWriter(format: GeocodedFormat, columns: string[], hasParcels: boolean): GeocodedWriter {
  if (format === "jsonl") {
    const line = ({ input, geocoding }: GeocodedRow): string =>
      `${JSON.stringify({ input, ...resultOf(geocoding) })}\n`;
    return { start: "", rows: (batch) => batch.map(line).join(""), end: "" };
  }
  const added = addedColumns(columns, hasParcels ? [...ADDED, "parcel"] : ADDED);
  if (format === "csv") {
    const cellsOf = ({ input, geocoding }: GeocodedRow): Cell[] => [
      ...columns.map((column) => input[column] ?? ""),
      ...addedCells(geocoding).slice(0, added.length),
    ];
    return { start: csvLine([...columns, ...added]), rows: (batch) => csvLines(batch.map(cellsOf)), end: "" };
  }
  let count = 0;
  const feature = ({ input, geocoding }: GeocodedRow): string => {
    const cells = addedCells(geocoding);
    const properties = { ...input, ...Object.fromEntries(added.map((column, at) => [column, cells[at]])) };
    const geometry = geometryOf(geocoding);
    return `${count++ ? "," : ""}\n${JSON.stringify({ type: "Feature", id: count, geometry, properties })}`;
  };
  return {
    start: '{"type":"FeatureCollection","features":[',
    rows: (batch) => batch.map(feature).join(""),
    end: "\n]}\n",
  };
}

/** A stretch gives its line, and anything else its pin. */
function geometryOf(geocoding: Geocoding): Geometry | null {
  if (geocoding.status !== "matched") return null;
  const { location, shape } = geocoding;
  return shape?.kind === "stretch" ? shape.geometry : { type: "Point", coordinates: [location.lon, location.lat] };
}

/** A table that was geocoded before keeps its old results, beside `geo2_status` and the rest. */
function addedColumns(columns: string[], added: string[]): string[] {
  for (let round = 1; ; round++) {
    const names = added.map((name) => `geo${round > 1 ? round : ""}_${name}`);
    if (!names.some((name) => columns.includes(name))) return names;
  }
}

/** Whoever maps the table maps every row that has coordinates, so only a match gets them. */
function addedCells(geocoding: Geocoding): Cell[] {
  const { status, precision, lon, lat, score, matched, reason, placeId, parcel, rivals, others } = resultOf(geocoding);
  const isPin = status === "matched";
  const address = matched
    ? [matched, ...others.map(({ address }) => address)].join("; ")
    : rivals.map(({ address }) => address).join(" | ") || null;
  const parcels = new Set([parcel, ...others.map((other) => other.parcel)].filter(Boolean));
  return [
    status,
    precision,
    isPin ? lon : null,
    isPin ? lat : null,
    score,
    address,
    reason,
    placeId,
    [...parcels].join("; ") || null,
  ];
}
