import { MAX_TILE_ZOOM } from "../../model/layer/tiles.ts";
import { cutShape, SHAPE_BUFFER } from "./cut-shape.ts";
import { EXTENT, type TileAddress, type TileGeometry, type TilePoint } from "./vector-tile.ts";
import type { WorldShape } from "./world-shape.ts";

/** One shape in a tile, or what stands for several small ones. */
export type DrawnShape = TileGeometry & { rows: [number, ...number[]] };

/** The shapes that reach into a tile: their places in the list, and their middles and sizes in the tile's units. */
interface Near {
  count: number;
  ats: Uint32Array;
  xs: Float32Array;
  ys: Float32Array;
  sizes: Float32Array;
}

/** A tile with more shapes than this joins its small ones, in the cells of a grid. */
export const MAX_TILE_SHAPES = 6000;
/** Cells to a side. The grid is the finest that leaves few enough shapes. */
const GRIDS = [90, 64, 32, 16];
/** In a tile's units, of which a map's pixel has eight. A smaller polygon is drawn as a square, to be seen and picked. */
const LEAST_SIZE = 24;
/** Half a pixel. A map stretches the last zoom's tiles, so those keep all that they can. */
const TOLERANCE = { usual: 4, lastZoom: 0.5 };

/** Each shape's row and box. Every tile goes through them all, which is several times quicker than through the shapes. */
const packs = new WeakMap<WorldShape[], Float64Array>();
const PACKED = 5;

/** Draws the shapes that pass a filter and reach into a tile. None is left out, however small. */
export function drawShapes(shapes: WorldShape[], passes: Uint8Array, tile: TileAddress): DrawnShape[] {
  const { count, ats, xs, ys, sizes } = nearOf(shapes, passes, tile);
  const isLastZoom = tile.z >= MAX_TILE_ZOOM;
  const tolerance = TOLERANCE[isLastZoom ? "lastZoom" : "usual"];
  const cell = isLastZoom ? 0 : cellFor(sizes.subarray(0, count));
  const drawn: DrawnShape[] = [];
  const cells = new Map<number, DrawnShape>();
  for (let n = 0; n < count; n++) {
    const shape = shapes[ats[n] as number] as WorldShape;
    const x = xs[n] as number;
    const y = ys[n] as number;
    const type = shape.isPolygon ? 3 : 2;
    if ((sizes[n] as number) >= cell) {
      const isSpeck = shape.isPolygon && (sizes[n] as number) < LEAST_SIZE && !isLastZoom;
      const geometry = isSpeck
        ? square(x - LEAST_SIZE / 2, y - LEAST_SIZE / 2, LEAST_SIZE)
        : cutShape(shape, tile, tolerance);
      if (geometry.length) drawn.push({ type, geometry, rows: [shape.row] });
    } else if (x >= 0 && y >= 0 && x < EXTENT && y < EXTENT) {
      const across = Math.floor(x / cell);
      const down = Math.floor(y / cell);
      const key = (across * EXTENT + down) * 2 + type;
      const group = cells.get(key);
      if (group) group.rows.push(shape.row);
      else {
        const geometry = shape.isPolygon ? square(across * cell, down * cell, cell) : cutShape(shape, tile, tolerance);
        cells.set(key, { type, geometry, rows: [shape.row] });
      }
    }
  }
  return [...cells.values(), ...drawn];
}

function nearOf(shapes: WorldShape[], passes: Uint8Array, tile: TileAddress): Near {
  const packed =
    packs.get(shapes) ??
    Float64Array.from(shapes.flatMap((one) => [one.row, one.left, one.top, one.right, one.bottom]));
  packs.set(shapes, packed);
  const scale = 2 ** tile.z * EXTENT;
  const [xs, ys, sizes] = [
    new Float32Array(shapes.length),
    new Float32Array(shapes.length),
    new Float32Array(shapes.length),
  ];
  const ats = new Uint32Array(shapes.length);
  let count = 0;
  for (let at = 0; at < shapes.length; at++) {
    const left = (packed[at * PACKED + 1] as number) * scale - tile.x * EXTENT;
    const top = (packed[at * PACKED + 2] as number) * scale - tile.y * EXTENT;
    const right = (packed[at * PACKED + 3] as number) * scale - tile.x * EXTENT;
    const bottom = (packed[at * PACKED + 4] as number) * scale - tile.y * EXTENT;
    const isNear = Math.min(right, bottom) >= -SHAPE_BUFFER && Math.max(left, top) <= EXTENT + SHAPE_BUFFER;
    if (!isNear || !passes[packed[at * PACKED] as number]) continue;
    // Whole units, so that neighbouring tiles agree on which of them has the middle.
    xs[count] = Math.floor((left + right) / 2);
    ys[count] = Math.floor((top + bottom) / 2);
    sizes[count] = Math.max(right - left, bottom - top);
    ats[count++] = at;
  }
  return { count, ats, xs, ys, sizes };
}

/** 0 where every shape can be drawn by itself. */
function cellFor(sizes: Float32Array): number {
  if (sizes.length <= MAX_TILE_SHAPES) return 0;
  const leavesFew = (grid: number): boolean =>
    sizes.reduce((sum, size) => sum + Number(size >= EXTENT / grid), 0) <= MAX_TILE_SHAPES;
  return EXTENT / (GRIDS.find(leavesFew) ?? (GRIDS.at(-1) as number));
}

function square(x: number, y: number, size: number): TilePoint[][] {
  const [left, top, right, bottom] = [Math.round(x), Math.round(y), Math.round(x + size), Math.round(y + size)];
  return [
    [
      [left, top],
      [right, top],
      [right, bottom],
      [left, bottom],
    ],
  ];
}
