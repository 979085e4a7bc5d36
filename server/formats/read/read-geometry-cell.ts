import type { Geometry } from "geojson";
import { readWkt } from "./read-wkt.ts";

const LATITUDE_LONGITUDE = /(?:^|\()\s*(-?\d{1,3}\.\d+)°?\s*[,; ]\s*(-?\d{1,3}\.\d+)°?\s*\)?$/;

/** A geometry as open-data portals put one in a table's cell: well-known text, GeoJSON, or `(42.37, -71.11)`. */
export function readGeometryCell(text: string): Geometry | null {
  if (text.startsWith("{")) return readJsonGeometry(text);
  if (/^(multi)?(point|linestring|polygon)\b|^srid=/i.test(text)) return readWkt(text);
  const [, lat, lon] = LATITUDE_LONGITUDE.exec(text) ?? [];
  return lat ? { type: "Point", coordinates: [Number(lon), Number(lat)] } : null;
}

function readJsonGeometry(text: string): Geometry | null {
  try {
    const json = JSON.parse(text);
    return Array.isArray(json.coordinates) ? json : null;
  } catch {
    return null;
  }
}
