import { worldX, worldY } from "./vector-tile.ts";

/** A feature's lines or polygons, ready to be cut into tiles: in Web Mercator, from 0 to 1. */
export interface WorldShape {
  row: number;
  isPolygon: boolean;
  left: number;
  top: number;
  right: number;
  bottom: number;
  /** Each has its x and y by turns. A polygon's holes follow its outline. */
  paths: { xy: number[]; isHole: boolean }[];
}

const WKB = { multiPolygon: 6, headBytes: 5, countBytes: 4, pointBytes: 16 };

/** Reads multi-lines and multi-polygons that follow one another in little-endian well-known binary, one for each row. */
export function readWorldShapes(wkb: Buffer, rows: number[]): WorldShape[] {
  let at = 0;
  const count = (skipped: number): number => {
    at += skipped + WKB.countBytes;
    return wkb.readUInt32LE(at - WKB.countBytes);
  };
  function addPath(shape: WorldShape, isHole: boolean): void {
    const xy = new Array<number>(2 * count(0));
    for (let n = 0; n < xy.length; n += 2, at += WKB.pointBytes) {
      const x = worldX(wkb.readDoubleLE(at));
      const y = worldY(wkb.readDoubleLE(at + WKB.pointBytes / 2));
      xy[n] = x;
      xy[n + 1] = y;
      shape.left = Math.min(shape.left, x);
      shape.top = Math.min(shape.top, y);
      shape.right = Math.max(shape.right, x);
      shape.bottom = Math.max(shape.bottom, y);
    }
    shape.paths.push({ xy, isHole });
  }
  return rows.map((row) => {
    const isPolygon = wkb.readUInt32LE(at + 1) === WKB.multiPolygon;
    const shape: WorldShape = { row, isPolygon, left: 1, top: 1, right: 0, bottom: 0, paths: [] };
    for (let parts = count(WKB.headBytes); parts > 0; parts--) {
      at += WKB.headBytes;
      const paths = isPolygon ? count(0) : 1;
      for (let path = 0; path < paths; path++) addPath(shape, path > 0);
    }
    return shape;
  });
}
