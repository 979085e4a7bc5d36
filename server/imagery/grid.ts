import { SphericalMercator } from "@mapbox/sphericalmercator";
import type { TileAddress } from "../formats/tiles/vector-tile.ts";
import type { Bounds } from "../model/layer/bounds.ts";

/** The width of the Web Mercator plane, in its own metres. */
export const WORLD_METRES: number = 2 * Math.PI * 6_378_137;
export const MAX_IMAGERY_ZOOM = 22;
// Services round their scales and corners.
const MAX_ZOOM_ERROR = 0.001;
const MAX_CORNER_ERROR_METRES = 1;

const mercator = new SphericalMercator({ size: 256 });

export function tileMetres({ z, x, y }: TileAddress): Bounds {
  const side = WORLD_METRES / 2 ** z;
  const [west, north] = [x * side - WORLD_METRES / 2, WORLD_METRES / 2 - y * side];
  return [west, north - side, west + side, north];
}

/** The zoom of the usual grid whose tiles have this side and are counted from this corner, if there is one. */
export function zoomOfLevel(sideMetres: number, corner: number[]): number | undefined {
  const exact = Math.log2(WORLD_METRES / sideMetres);
  const zoom = Math.abs(Math.round(exact));
  const isAtCorner = corner.every((edge) => Math.abs(Math.abs(edge) - WORLD_METRES / 2) < MAX_CORNER_ERROR_METRES);
  return isAtCorner && Math.abs(exact - zoom) < MAX_ZOOM_ERROR && zoom <= MAX_IMAGERY_ZOOM ? zoom : undefined;
}

export function inDegrees([west, south, east, north]: Bounds): Bounds {
  return [...mercator.inverse([west, south]), ...mercator.inverse([east, north])];
}

export function tileAtCentre([west, south, east, north]: Bounds, z: number): TileAddress {
  const [across, down] = mercator.px([(west + east) / 2, (south + north) / 2], z);
  return { z, x: Math.floor(across / 256), y: Math.floor(down / 256) };
}

export function childrenOf({ z, x, y }: TileAddress): TileAddress[] {
  return [0, 1, 2, 3].map((quarter) => ({ z: z + 1, x: 2 * x + (quarter % 2), y: 2 * y + (quarter >> 1) }));
}

export function ancestorOf({ z, x, y }: TileAddress, zoom: number): TileAddress {
  return { z: zoom, x: x >> (z - zoom), y: y >> (z - zoom) };
}
