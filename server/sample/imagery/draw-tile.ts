import { SphericalMercator } from "@mapbox/sphericalmercator";
import sharp from "sharp";
import type { TileAddress } from "../../formats/tiles/vector-tile.ts";
import { groupBy } from "../../lib/group-by.ts";
import { fromLonLat } from "../town/plan.ts";
import { PAINTS, type Paint } from "./paints.ts";
import { buildScene } from "./scene.ts";

const TILE_PIXELS = 512;
// The widest stroke reaches this far beyond its path.
const MARGIN_METRES = 40;
const MIN_SHAPE_PIXELS = 1.5;

const SCENE = buildScene();
const SQUARE = { width: TILE_PIXELS, height: TILE_PIXELS, channels: 3 } as const;
const GRAIN = await sharp({
  create: { ...SQUARE, background: "grey", noise: { type: "gaussian", mean: 128, sigma: 14 } },
})
  .raw()
  .toBuffer();

/** Draws a tile of the sample town as if from the air. */
export function drawTile({ z, x, y }: TileAddress): Promise<Buffer> {
  const [minLon, minLat, maxLon, maxLat] = new SphericalMercator().bbox(x, y, z);
  const [[west, south], [east, north]] = [fromLonLat([minLon, minLat]), fromLonLat([maxLon, maxLat])];
  const [scaleX, scaleY] = [TILE_PIXELS / (east - west), TILE_PIXELS / (north - south)];
  const seen = SCENE.filter(
    ({ box: [left, bottom, right, top] }) =>
      Math.max(right - left, top - bottom) * scaleX > MIN_SHAPE_PIXELS &&
      Math.max(west - right, left - east, south - top, bottom - north) < MARGIN_METRES,
  );
  // One path for each paint draws many times faster than an element for each shape.
  const byPaint = groupBy(seen, (shape) => shape.paint);
  const paths = Object.entries(PAINTS).map(
    ([paint, style]) =>
      `<path ${style} d="${(byPaint.get(paint as Paint) ?? []).map((shape) => shape.path).join("")}"/>`,
  );
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${TILE_PIXELS}" height="${TILE_PIXELS}">
    <rect width="100%" height="100%" fill="#566b3f"/>
    <g transform="scale(${scaleX} ${-scaleY}) translate(${-west} ${-north})" stroke-linejoin="round">${paths.join("")}</g></svg>`;
  return sharp(Buffer.from(svg))
    .composite([{ input: GRAIN, raw: SQUARE, blend: "soft-light" }])
    .jpeg({ quality: 82 })
    .toBuffer();
}
