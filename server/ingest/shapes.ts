import { wktOf } from "../formats/layer/wkt.ts";
import { automaticOf } from "../geocode/decisions.ts";
import { digest } from "../lib/digest.ts";
import { type Bounds, overlap } from "../model/layer/bounds.ts";
import { pinOf } from "../model/layer/layer.ts";
import { type FoundShape, formOf, type PlainGeometry, pathsOf, type ShapeKind } from "../model/layer/shape.ts";
import type { Geocoding } from "../model/town/geocoding.ts";

/** About ten kilometres. A shape this far from its record's address is in the wrong system, or has its axes swapped. */
const MAX_DEGREES_FROM_PIN = 0.1;
const FACT_SCALE = 1e8;

/** Takes the geocoder's shape out of its result, to be stored apart. A record's own shape stands before it. */
export function withShapeApart(geocoding: Geocoding, own?: FoundShape): { geocoding: Geocoding; shape?: FoundShape } {
  const kept = own && standsWith(own, automaticOf(geocoding)) ? own : undefined;
  if (geocoding.status !== "matched" || !geocoding.shape) return { geocoding, shape: kept };
  const { shape, ...rest } = geocoding;
  return { geocoding: rest, shape: kept ?? foundShape(shape.geometry, shape.kind) };
}

export function foundShape(geometry: PlainGeometry, kind: ShapeKind): FoundShape {
  const paths = pathsOf(geometry) as [number, number][][];
  let [west, south, east, north] = [180, 90, -180, -90];
  let [corners, length, lonSum, latSum] = [0, 0, 0, 0];
  for (const path of paths) {
    corners += path.length;
    for (const [at, [lon, lat]] of path.entries()) {
      const [lastLon, lastLat] = path[at - 1] ?? [lon, lat];
      const step = Math.hypot(lon - lastLon, lat - lastLat);
      length += step;
      lonSum += (step * (lon + lastLon)) / 2;
      latSum += (step * (lat + lastLat)) / 2;
      [west, south, east, north] = [
        Math.min(west, lon),
        Math.min(south, lat),
        Math.max(east, lon),
        Math.max(north, lat),
      ];
    }
  }
  const wkt = wktOf(geometry);
  return {
    kind,
    form: formOf(geometry),
    corners,
    digest: digest(wkt),
    bounds: [west, south, east, north],
    outline: length ? [rounded(length), rounded(lonSum / length), rounded(latSum / length)] : [0, west, south],
    wkt,
  };
}

/** A shape whose point was rejected as out of area goes with it. Until the town is loaded, none can be judged. */
function standsWith({ bounds }: FoundShape, geocoding: Geocoding): boolean {
  const pin = pinOf(geocoding);
  if (!pin) return geocoding.reason === "no-reference";
  const around = [...pin, ...pin].map((degrees, at) => degrees + (at < 2 ? -1 : 1) * MAX_DEGREES_FROM_PIN);
  return overlap(bounds, around as Bounds);
}

function rounded(degrees: number): number {
  return Math.round(degrees * FACT_SCALE) / FACT_SCALE;
}
