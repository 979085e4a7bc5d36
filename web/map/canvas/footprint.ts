import CheapRuler from "cheap-ruler";
import type { FeatureView } from "../../../server/contract/layers.ts";
import type { Bounds } from "../../../server/model/layer/bounds.ts";
import { joinBounds, locationsOf } from "../../../server/model/layer/layer.ts";
import { formOf, type PlainGeometry, pathsOf } from "../../../server/model/layer/shape.ts";
import type { Location } from "../../../server/model/town/geocoding.ts";

export type Position = [lon: number, lat: number];

/** All that a feature covers on the map. */
export interface Footprint {
  pins: Position[];
  /** Its line, polygon or lots, or the circle of a blurred pin. */
  outline?: PlainGeometry;
  bounds: Bounds;
}

const CIRCLE_SIDES = 72;

export function footprintOf({ geocoding, shape }: FeatureView): Footprint | undefined {
  const locations = locationsOf(geocoding);
  const pins = locations.map(({ lon, lat }): Position => [lon, lat]);
  const outline = shape && formOf(shape) !== "point" ? shape : circleOf(locations[0]);
  const bounds = boundsOf([...pins, ...(outline ? pathsOf(outline).flat() : [])]);
  return bounds ? { pins, outline, bounds } : undefined;
}

export function boundsOf(positions: number[][]): Bounds | null {
  return positions.reduce<Bounds | null>((all, [lon = 0, lat = 0]) => joinBounds(all, [lon, lat, lon, lat]), null);
}

function circleOf(location?: Location): PlainGeometry | undefined {
  if (!location?.blurMetres) return undefined;
  const { lon, lat, blurMetres } = location;
  const ruler = new CheapRuler(lat, "meters");
  const corner = (_: unknown, n: number): number[] =>
    ruler.destination([lon, lat], blurMetres, (360 * n) / CIRCLE_SIDES);
  return { type: "LineString", coordinates: Array.from({ length: CIRCLE_SIDES + 1 }, corner) };
}
