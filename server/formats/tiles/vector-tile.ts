import { fromGeojsonVt } from "@maplibre/vt-pbf";

export const EXTENT = 4096;
/** How far past its edge a tile holds points, in its own units, so that a symbol on the edge is drawn whole. */
export const BUFFER = 512;

export interface TileAddress {
  z: number;
  x: number;
  y: number;
}

/** In the tile's own units, from its top left corner. */
export type TilePoint = [x: number, y: number];

/** By the standard's numbers: points, lines, or a polygon's rings. */
export type TileGeometry = { type: 1; geometry: TilePoint[] } | { type: 2 | 3; geometry: TilePoint[][] };

export type TileFeature = TileGeometry & { tags: Record<string, unknown> };

export function encodeTile(name: string, features: TileFeature[]): Uint8Array {
  return fromGeojsonVt({ [name]: { features } }, { version: 2, extent: EXTENT });
}

/** Web Mercator, from 0 to 1. */
export function worldX(lon: number): number {
  return lon / 360 + 0.5;
}

export function worldY(lat: number): number {
  return 0.5 - Math.asinh(Math.tan((lat * Math.PI) / 180)) / (2 * Math.PI);
}

export function lonOf(x: number): number {
  return (x - 0.5) * 360;
}

export function latOf(y: number): number {
  return (Math.atan(Math.sinh((0.5 - y) * 2 * Math.PI)) * 180) / Math.PI;
}
