import type { Point } from "geojson";
import { isDeeperThan } from "../../lib/nesting.ts";
import { messageOf, UsageError } from "../../model/errors.ts";
import type { FeatureSet, RawFeature } from "./feature-set.ts";

const MAX_DEPTH = 30;
const LONGITUDE_LATITUDE = /CRS:?84|EPSG:+(4326|4269)$/i;
const ONE_FEATURE_A_LINE = /^\s*\{.*"type"\s*:\s*"Feature".*\}\s*\n\s*\{/;
const LONG_INTEGER = /(?<![\d.eE+-])-?\d{16,}(?![\d.eE])/;
const STRING_OR_LONG_INTEGER = new RegExp(String.raw`"[^"\\]*(?:\\.[^"\\]*)*"|${LONG_INTEGER.source}`, "g");

/** Reads a feature collection, or one feature a line as OpenAddresses publishes. A list of objects is a table. Gives nothing for other JSON. */
export function readGeoJson(name: string, text: string): FeatureSet | undefined {
  try {
    const head = text.slice(0, 100_000).replaceAll("\u001e", "");
    if (!head.includes('"FeatureCollection"') && ONE_FEATURE_A_LINE.test(head))
      return { features: readFeatureLines(text) };
    const json = parseJson(text);
    if (Array.isArray(json))
      return { features: json.map((row) => asFeature(row?.type === "Feature" ? row : { properties: row })) };
    const features = json?.type === "Feature" ? [json] : json?.type === "FeatureCollection" ? json.features : undefined;
    if (!Array.isArray(features)) return undefined;
    const crs = json.crs?.properties?.name;
    return {
      features: features.map(asFeature),
      ...(typeof crs === "string" && !LONGITUDE_LATITUDE.test(crs) && { crs }),
    };
  } catch (error) {
    throw new UsageError(`${name} is not valid GeoJSON: ${messageOf(error)}. Export or download it again.`);
  }
}

export function readFeatureLines(text: string): RawFeature[] {
  return text.split("\n").flatMap((line) => {
    const json = line.replace("\u001e", "").trim();
    return json ? asFeature(parseJson(json)) : [];
  });
}

/** An integer too long for a JavaScript number, as a parcel's id may be, is read as text. */
export function parseJson(text: string): ReturnType<typeof JSON.parse> {
  const quote = (token: string): string => (token.startsWith('"') ? token : `"${token}"`);
  return JSON.parse(LONG_INTEGER.test(text) ? text.replace(STRING_OR_LONG_INTEGER, quote) : text);
}

function asFeature(json: (Partial<RawFeature> & { id?: unknown }) | null): RawFeature {
  if (isDeeperThan(json, MAX_DEPTH))
    throw new Error(`a feature is nested deeper than the limit of ${MAX_DEPTH} levels`);
  const { geometry = null, properties = null, id } = json ?? {};
  readQuotedNumbers((geometry as Partial<Point> | null)?.coordinates);
  return { geometry, properties, ...(id !== undefined && id !== null && { id: String(id) }) };
}

/** Some writers put coordinates in quotation marks. */
function readQuotedNumbers(part: unknown): void {
  if (!Array.isArray(part)) return;
  for (let at = 0; at < part.length; at++) {
    if (typeof part[at] === "string") part[at] = Number(part[at].trim() || Number.NaN);
    else readQuotedNumbers(part[at]);
  }
}
