import type { Geometry } from "geojson";

const TYPES = ["Point", "LineString", "Polygon", "MultiPoint", "MultiLineString", "MultiPolygon"];

/** Reads the well-known text that open-data portals put in a table's geometry column. Gives null for anything else. */
export function readWkt(text: string): Geometry | null {
  const [, name = "", body = ""] = /^(?:srid=\d+;)?([a-z]+?) ?(?:zm?|m)? ?(\(.*\))$/i.exec(text) ?? [];
  const type = TYPES.find((known) => known.toLowerCase() === name.toLowerCase());
  const json = body.replace(/[^\s(),][^(),]*/g, (position) => `[${position.trim().split(/ +/, 2).map(Number)}]`);
  try {
    const nested = JSON.parse(json.replaceAll("(", "[").replaceAll(")", "]"));
    return type ? ({ type, coordinates: type === "Point" ? nested[0] : nested } as Geometry) : null;
  } catch {
    return null;
  }
}
