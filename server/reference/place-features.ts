import type { Geometry, Position } from "geojson";
import type { Country } from "../address/languages/countries.ts";
import { type FeatureSet, type RawFeature, textAt } from "../formats/read/feature-set.ts";
import { readGeometryCell } from "../formats/read/read-geometry-cell.ts";
import { reproject } from "../formats/read/read-gis.ts";
import { tidyShape } from "../formats/read/tidy-shape.ts";
import { UsageError } from "../model/errors.ts";
import type { Columns } from "../model/town/meanings.ts";
import { liesInCountry } from "./guess-position.ts";

export const NO_COORDINATES = "no coordinates";
const DEPTHS: Partial<Record<Geometry["type"], number>> = {
  Point: 0,
  MultiPoint: 1,
  LineString: 1,
  MultiLineString: 2,
  Polygon: 2,
  MultiPolygon: 3,
};
/** Two degrees are some 200 km: no part of a town lies that far from the rest. */
const MAX_DEGREES_FROM_REST = 2;

/** Gives each feature a sound geometry in longitude and latitude, or a fault. */
export async function placeFeatures(
  name: string,
  set: FeatureSet,
  columns: Columns,
  crs?: string,
  country?: Country,
): Promise<void> {
  const { features } = set;
  for (const feature of features) {
    feature.geometry ??= geometryFromColumns(feature, columns);
    // A lot whose ring was left open is a lot still, and its owner an abutter.
    feature.geometry &&= tidyShape(feature.geometry, () => {});
    if (!feature.geometry) reject(feature, NO_COORDINATES);
    else if (!isSound(feature.geometry)) reject(feature, "broken geometry");
  }
  if (country && !set.crs) mendSwappedAxes(features, country);
  const isProjected = (): boolean => {
    const placed = features.filter(({ geometry }) => geometry);
    return (
      placed.filter(({ geometry }) => !isInDegrees(firstPosition(geometry as Geometry))).length > placed.length / 2
    );
  };
  const source = set.crs ?? (isProjected() ? crs : undefined);
  if (source)
    await reproject(
      features.flatMap(({ geometry }) => (geometry ? positionsOf(geometry) : [])),
      source,
    );
  if (isProjected()) {
    const fix = source
      ? `Check that "${source}" is its coordinate system.`
      : "Name their system with --crs, as in --crs EPSG:2249.";
    throw new UsageError(`The coordinates in ${name} are not longitude and latitude. ${fix}`);
  }
  rejectStrays(features);
}

/** Latitude is often put first. Where that alone keeps a file out of its country, the axes are turned round. */
function mendSwappedAxes(features: RawFeature[], country: Country): void {
  const [x = 0, y = 0] = medianPosition(features);
  if (liesInCountry(country, x, y) || !liesInCountry(country, y, x)) return;
  const positions = features.flatMap(({ geometry }) => (geometry ? positionsOf(geometry) : []));
  for (const position of positions) position.splice(0, 2, position[1] ?? 0, position[0] ?? 0);
}

function reject(feature: RawFeature, fault: string): void {
  feature.fault ??= fault;
  feature.geometry = null;
}

function geometryFromColumns(feature: RawFeature, { lon, lat, wkt }: Columns): Geometry | null {
  if (wkt) return readGeometryCell(textAt(feature, wkt));
  if (!lon || !lat) return null;
  const axis = (column: string): number => numberOf(feature.unrounded?.[column] ?? textAt(feature, column));
  const [x, y] = [axis(lon), axis(lat)];
  return Number.isNaN(x + y) || (x === 0 && y === 0) ? null : { type: "Point", coordinates: [x, y] };
}

/** A lone comma is a decimal comma. Beside a point, or repeated, commas group thousands. */
function numberOf(text: string): number {
  const plain = Number(text || Number.NaN);
  if (!Number.isNaN(plain)) return plain;
  const signed = text.replace("−", "-").replace(/[\s']/g, "");
  return Number(
    (/^[^,]*,\d*$/.test(signed) ? signed.replaceAll(".", "").replace(",", ".") : signed.replaceAll(",", "")) ||
      Number.NaN,
  );
}

function isSound(geometry: Geometry): boolean {
  const depth = DEPTHS[geometry.type];
  const isPolygon = geometry.type === "Polygon" || geometry.type === "MultiPolygon";
  const check = (value: unknown, level: number): boolean => {
    if (!Array.isArray(value)) return false;
    if (level === 0) return Number.isFinite(value[0]) && Number.isFinite(value[1]);
    if (!(value.length > 0 && value.every((inner) => check(inner, level - 1)))) return false;
    if (level > 1 || geometry.type === "MultiPoint") return true;
    return isPolygon
      ? value.length > 3 && value[0][0] === value.at(-1)[0] && value[0][1] === value.at(-1)[1]
      : value.length > 1;
  };
  return depth !== undefined && "coordinates" in geometry && check(geometry.coordinates, depth);
}

export function positionsOf(geometry: Geometry): Position[] {
  const depth = DEPTHS[geometry.type] ?? 0;
  return ("coordinates" in geometry ? [geometry.coordinates].flat(depth) : []) as Position[];
}

function firstPosition(geometry: Geometry): Position {
  return geometry.type === "Point" ? geometry.coordinates : (positionsOf(geometry)[0] ?? []);
}

function isInDegrees([lon = 0, lat = 0]: Position): boolean {
  return Math.abs(lon) <= 180 && Math.abs(lat) <= 90;
}

/** Rows at 0, 0 or with their axes swapped would otherwise become pins in the sea. */
function rejectStrays(features: RawFeature[]): void {
  const [lon, lat] = medianPosition(features);
  if (lon === undefined || lat === undefined) return;
  for (const feature of features) {
    const [x = lon, y = lat] = feature.geometry ? firstPosition(feature.geometry) : [];
    if (Math.max(Math.abs(x - lon), Math.abs(y - lat)) > MAX_DEGREES_FROM_REST)
      reject(feature, "far from the other rows");
  }
}

function medianPosition(features: RawFeature[]): (number | undefined)[] {
  const step = Math.ceil(features.length / 1000);
  const sample = features.flatMap(({ geometry }, at) => (geometry && at % step === 0 ? [firstPosition(geometry)] : []));
  return [0, 1].map((axis) => sample.map((position) => position[axis] ?? 0).sort((a, b) => a - b)[sample.length >> 1]);
}
