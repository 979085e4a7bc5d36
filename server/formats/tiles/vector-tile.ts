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
export interface TilePoint {
  x: number;
  y: number;
  properties: Record<string, unknown>;
}

export function encodeTile(name: string, points: TilePoint[]): Uint8Array {
  const features = points.map(({ x, y, properties }) => {
    const geometry: [number, number][] = [[x, y]];
    return { type: 1 as const, geometry, tags: properties };
  });
  return fromGeojsonVt({ [name]: { features } }, { version: 2, extent: EXTENT });
}
