import type { Geocoding } from "../../model/town/geocoding.ts";
import { csvLine } from "../csv-line.ts";
import { resultOf } from "./geocoded-table.ts";

export type GeocodedFormat = "csv" | "jsonl" | "geojson";

/** The text before the rows, of each row, and after them. */
export interface GeocodedWriter {
  start: string;
  row(input: Record<string, string>, geocoding: Geocoding): string;
  end: string;
}

const ADDED = ["status", "precision", "lon", "lat", "score", "address", "reason", "place_id"];

export function geocodedWriter(format: GeocodedFormat, columns: string[]): GeocodedWriter {
  if (format === "jsonl")
    return { start: "", row: (input, geocoding) => `${JSON.stringify({ input, ...resultOf(geocoding) })}\n`, end: "" };
  const added = addedColumns(columns);
  if (format === "csv") {
    const row: GeocodedWriter["row"] = (input, geocoding) =>
      csvLine([...columns.map((column) => input[column] ?? ""), ...addedCells(geocoding)]);
    return { start: csvLine([...columns, ...added]), row, end: "" };
  }
  let count = 0;
  return {
    start: '{"type":"FeatureCollection","features":[',
    row(input, geocoding): string {
      const cells = addedCells(geocoding);
      const properties = { ...input, ...Object.fromEntries(added.map((column, at) => [column, cells[at]])) };
      const geometry =
        geocoding.status === "matched"
          ? { type: "Point", coordinates: [geocoding.location.lon, geocoding.location.lat] }
          : null;
      return `${count++ ? "," : ""}\n${JSON.stringify({ type: "Feature", id: count, geometry, properties })}`;
    },
    end: "\n]}\n",
  };
}

/** A table that was geocoded before keeps its old results, beside `geo2_status` and the rest. */
function addedColumns(columns: string[]): string[] {
  for (let round = 1; ; round++) {
    const names = ADDED.map((name) => `geo${round > 1 ? round : ""}_${name}`);
    if (!names.some((name) => columns.includes(name))) return names;
  }
}

/** Whoever maps the table maps every row that has coordinates, so only a match gets them. */
function addedCells(geocoding: Geocoding): (string | number | null)[] {
  const { status, precision, lon, lat, score, matched, reason, placeId, rivals } = resultOf(geocoding);
  const point = status === "matched" ? [lon, lat] : [null, null];
  return [
    status,
    precision,
    ...point,
    score,
    matched ?? (rivals.map(({ address }) => address).join(" | ") || null),
    reason,
    placeId,
  ];
}
