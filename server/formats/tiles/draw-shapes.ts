import { MAX_TILE_ZOOM } from "../../model/layer/tiles.ts";
import { cutShape, SHAPE_BUFFER } from "./cut-shape.ts";
import { EXTENT, type TileAddress, type TileGeometry, type TilePoint } from "./vector-tile.ts";
import type { WorldShape } from "./world-shape.ts";

/** One shape in a tile, or what stands for several small ones. */
export type DrawnShape = TileGeometry & { rows: [number, ...number[]] };

/** A tile with more shapes than this joins its small ones, in the cells of a grid. */
export const MAX_TILE_SHAPES = 6000;
/** In a tile's units, of which a map's pixel has eight. The grid is the finest that leaves few enough shapes. */
const CELLS = [32, 64, 128, 256];
/** A smaller polygon is drawn as a square of this size, so that it can be seen and picked. */
const LEAST_SIZE = 24;
/** Half a pixel. A map stretches the last zoom's tiles, so those keep all that they can. */
const TOLERANCE = { usual: 4, lastZoom: 0.5 };

/** Draws the shapes that pass a filter and reach into a tile. None is left out, however small. */
export function drawShapes(shapes: WorldShape[], passes: Uint8Array, tile: TileAddress): DrawnShape[] {
  const scale = 2 ** tile.z * EXTENT;
  const [left, top] = [tile.x * EXTENT, tile.y * EXTENT];
  const [minX, minY] = [(left - SHAPE_BUFFER) / scale, (top - SHAPE_BUFFER) / scale];
  const [maxX, maxY] = [(left + EXTENT + SHAPE_BUFFER) / scale, (top + EXTENT + SHAPE_BUFFER) / scale];
  const near = shapes.filter(
    (shape) =>
      shape.right >= minX && shape.left <= maxX && shape.bottom >= minY && shape.top <= maxY && passes[shape.row],
  );
  const sizeOf = (shape: WorldShape): number => Math.max(shape.right - shape.left, shape.bottom - shape.top) * scale;
  const isLastZoom = tile.z >= MAX_TILE_ZOOM;
  const cell = isLastZoom ? 0 : cellFor(near.map(sizeOf));
  const cut = (shape: WorldShape): TilePoint[][] => cutShape(shape, tile, TOLERANCE[isLastZoom ? "lastZoom" : "usual"]);

  const drawn: DrawnShape[] = [];
  const cells = new Map<number, DrawnShape>();
  for (const shape of near) {
    const size = sizeOf(shape);
    const x = ((shape.left + shape.right) / 2) * scale - left;
    const y = ((shape.top + shape.bottom) / 2) * scale - top;
    const type = shape.isPolygon ? 3 : 2;
    if (size >= cell) {
      const isSpeck = shape.isPolygon && size < LEAST_SIZE && !isLastZoom;
      const geometry = isSpeck ? square(x - LEAST_SIZE / 2, y - LEAST_SIZE / 2, LEAST_SIZE) : cut(shape);
      if (geometry.length) drawn.push({ type, geometry, rows: [shape.row] });
    } else if (x >= 0 && y >= 0 && x < EXTENT && y < EXTENT) {
      const [across, down] = [Math.floor(x / cell), Math.floor(y / cell)];
      const key = (across * EXTENT + down) * 2 + type;
      const group = cells.get(key);
      if (group) group.rows.push(shape.row);
      else
        cells.set(key, {
          type,
          geometry: type === 3 ? square(across * cell, down * cell, cell) : cut(shape),
          rows: [shape.row],
        });
    }
  }
  return [...cells.values(), ...drawn];
}

/** 0 where every shape can be drawn by itself. */
function cellFor(sizes: number[]): number {
  if (sizes.length <= MAX_TILE_SHAPES) return 0;
  const leavesFew = (cell: number): boolean =>
    sizes.reduce((sum, size) => sum + Number(size >= cell), 0) <= MAX_TILE_SHAPES;
  return CELLS.find(leavesFew) ?? (CELLS.at(-1) as number);
}

function square(left: number, top: number, size: number): TilePoint[][] {
  const [x, y] = [Math.round(left), Math.round(top)];
  return [
    [
      [x, y],
      [x + size, y],
      [x + size, y + size],
      [x, y + size],
    ],
  ];
}
