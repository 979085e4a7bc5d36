import { type Grouping, MAX_TILE_ZOOM } from "../../model/layer/tiles.ts";
import { BUFFER, EXTENT, type TileAddress, worldX, worldY } from "./vector-tile.ts";

export interface Pins {
  lons: Float64Array;
  lats: Float64Array;
}

/** The pins in one cell of a tile's grid, and where to draw them, in the tile's units. */
export interface PinGroup {
  x: number;
  y: number;
  rows: [number, ...number[]];
  /** They are all at one point. */
  stacked: boolean;
}

/** Pins this close, about five centimetres, are at one point. */
const SAME_POINT_DEGREES = 5e-7;
/** A zoom at which any tile has more features than this shows clusters. */
export const MAX_TILE_FEATURES = 3000;
// Cells divide the buffer, so every tile that touches a cell sees all of it, and each pin is counted in one tile.
const CLUSTER_CELL = BUFFER;
const HEAT_CELL = BUFFER / 8;

const projections = new WeakMap<Pins, { xs: Float64Array; ys: Float64Array }>();

/** Groups the pins that pass a filter and lie in a tile or its buffer. None is left out. */
export function groupPins(pins: Pins, passes: Uint8Array, tile: TileAddress, grouping: Grouping): PinGroup[] {
  const { xs, ys } = projected(pins);
  const scale = 2 ** tile.z * EXTENT;
  const across = (row: number): number => Math.round((xs[row] as number) * scale) - tile.x * EXTENT;
  const down = (row: number): number => Math.round((ys[row] as number) * scale) - tile.y * EXTENT;
  const size = cellSize(pins, passes, tile.z, grouping);
  const cells = new Map<number, PinGroup["rows"]>();
  for (let row = 0; row < xs.length; row++) {
    if (!passes[row]) continue;
    const x = across(row) + BUFFER;
    const y = down(row) + BUFFER;
    if (x < 0 || y < 0 || x >= EXTENT + 2 * BUFFER || y >= EXTENT + 2 * BUFFER) continue;
    const key = Math.floor(x / size) * 2 * EXTENT + Math.floor(y / size);
    const rows = cells.get(key);
    if (rows) rows.push(row);
    else cells.set(key, [row]);
  }
  return [...cells.values()].map((rows) => ({
    x: centreOf(rows, across, size),
    y: centreOf(rows, down, size),
    rows,
    stacked: rows.every((row) => samePoint(pins, row, rows[0])),
  }));
}

export function samePoint({ lons, lats }: Pins, a: number, b: number): boolean {
  return (
    Math.abs((lons[a] as number) - (lons[b] as number)) <= SAME_POINT_DEGREES &&
    Math.abs((lats[a] as number) - (lats[b] as number)) <= SAME_POINT_DEGREES
  );
}

function cellSize(pins: Pins, passes: Uint8Array, zoom: number, grouping: Grouping): number {
  if (zoom >= MAX_TILE_ZOOM) return 1;
  if (grouping === "heat") return HEAT_CELL;
  return grouping === "clusters" || isCrowded(pins, passes, zoom) ? CLUSTER_CELL : 1;
}

/** Decided for the whole zoom, so that a tile of clusters never lies beside one of pins. */
function isCrowded(pins: Pins, passes: Uint8Array, zoom: number): boolean {
  const { xs, ys } = projected(pins);
  const tiles = 2 ** zoom;
  const counts = new Map<number, number>();
  for (let row = 0; row < xs.length; row++) {
    if (!passes[row]) continue;
    // A key that stays a small integer. Tiles that share one are a thousand apart.
    const key = (((xs[row] as number) * tiles) & 1023) * 1024 + (((ys[row] as number) * tiles) & 1023);
    const count = (counts.get(key) ?? 0) + 1;
    if (count > MAX_TILE_FEATURES) return true;
    counts.set(key, count);
  }
  return false;
}

/** The mean, drawn towards the middle of the cell so that neighbours overlap less, but never beyond the pins. */
function centreOf(rows: number[], unitsOf: (row: number) => number, size: number): number {
  let [sum, least, most] = [0, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const row of rows) {
    const units = unitsOf(row);
    sum += units;
    least = Math.min(least, units);
    most = Math.max(most, units);
  }
  const middle = (Math.floor(least / size) + 0.5) * size;
  return Math.round(Math.min(Math.max((sum / rows.length + middle) / 2, least), most));
}

function projected(pins: Pins): { xs: Float64Array; ys: Float64Array } {
  const known = projections.get(pins) ?? {
    xs: pins.lons.map(worldX),
    ys: pins.lats.map(worldY),
  };
  projections.set(pins, known);
  return known;
}
