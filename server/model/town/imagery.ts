import type { Bounds } from "../layer/bounds.ts";

/** Raster tiles that lie under the layers. */
export interface Imagery {
  /** A template with `{z}`, `{x}` and `{y}`. One that begins with a slash is on this server. */
  url: string;
  tileSize: number;
  /** The last level that exists. Closer views stretch it. */
  maxZoom: number;
  attribution: string;
  bounds?: Bounds;
  /** Drawn, not photographed. */
  synthetic?: boolean;
}

/** Imagery that a map can choose. */
export interface NamedImagery extends Imagery {
  name: string;
  /** The last three are not stored: the U.S. Geological Survey's, the environment's, and the sample town's. */
  kind: StoredImagery["kind"] | "preset" | "setting" | "sample";
  /** Where it comes from, in a few words. Never a whole URL, which may hold a key. */
  origin: string;
  missesTown?: boolean;
  fault?: string;
}

/** How to ask a web service for the tiles of the usual Web Mercator grid. */
export interface TileService {
  kind: "xyz" | "wmts" | "wms" | "arcgis";
  /** With the placeholders that `tileUrl` fills. */
  template: string;
  /** A WMTS's or an ArcGIS cache's own name for each zoom that it has. */
  levels?: Record<number, string>;
  layer?: string;
  maxZoom: number;
  bounds?: Bounds;
  /** Why it gave no picture when it was last tried. No map opens with such a service. */
  fault?: string;
}

/** GeoTIFFs that have been cut into tiles. */
export interface Orthophoto {
  kind: "orthophoto";
  maxZoom: number;
  bounds: Bounds;
  fileCount: number;
  pixelMetres: number;
  tileBytes: number;
}

export type StoredImagery = (TileService | Orthophoto) & {
  name: string;
  /** New each time that imagery of this name is added. It names the folder of an orthophoto's tiles. */
  id: string;
  attribution: string;
};

/** What maps open with, of a list that has the best first. */
export function defaultImagery(choices: NamedImagery[]): NamedImagery | null {
  return choices.find(({ fault }) => !fault) ?? null;
}

/** From farther out than this, the service has no picture. */
export function firstZoomOf({ levels }: TileService): number {
  return levels ? Math.min(...Object.keys(levels).map(Number)) : 0;
}
