import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import sharp, { type Sharp } from "sharp";
import { type Gdal, withGdal } from "../formats/gdal.ts";
import type { TileAddress } from "../formats/tiles/vector-tile.ts";
import { UsageError } from "../model/errors.ts";
import { overlap, union } from "../model/layer/bounds.ts";
import type { Orthophoto } from "../model/town/imagery.ts";
import { childrenOf, inDegrees, MAX_IMAGERY_ZOOM, tileMetres, WORLD_METRES } from "./grid.ts";
import { type MosaicOptions, openMosaic, type Sheet } from "./mosaic.ts";
import { convert, takeBytes } from "./raster.ts";
import { TILE_SIDE, tilePath } from "./tile-files.ts";

export interface CutJob extends MosaicOptions {
  /** Copies of the GeoTIFFs, all in one folder. They may be spoiled. */
  paths: string[];
  /** Where the tiles go. */
  folder: string;
  /** Stops short of the files' own detail. */
  maxZoom?: number;
}

/** About 130,000 million pixels: 3,000 km² at 15 cm. */
const MAX_TILES = 500_000;
/** GDAL reprojects a block of 4 by 4 tiles at a time. That bounds the memory, whatever the size of the mosaic. */
const BLOCK_LEVELS = 2;
/** A file this little finer than a level, in levels, does not earn the next one, which has four times the tiles. */
const SPARE_DETAIL = 0.15;
const ROOT: TileAddress = { z: 0, x: 0, y: 0 };

/** Red, green, blue and alpha, in a square. */
interface Square {
  pixels: Buffer;
  side: number;
}

/** Cuts a mosaic into Web Mercator tiles at every zoom. It holds its thread, so the server calls `cutApart`. */
export function cutTiles(job: CutJob, onProgress: (share: number) => void): Promise<Orthophoto> {
  return withGdal(async (gdal) => {
    const sheets = await openMosaic(gdal, job.paths, job);
    const finest = Math.min(...sheets.map(({ pixelMetres }) => pixelMetres));
    const ownZoom = Math.ceil(Math.log2(WORLD_METRES / TILE_SIDE / finest) - SPARE_DETAIL);
    const maxZoom = Math.max(Math.min(ownZoom, job.maxZoom ?? MAX_IMAGERY_ZOOM), BLOCK_LEVELS);
    checkSize(sheets, maxZoom);
    const blockZoom = maxZoom - BLOCK_LEVELS;
    const blockCount = countBlocks(ROOT, sheets, blockZoom);
    let [blocksDone, tileBytes] = [0, 0];

    // Depth first: a tile is shrunk from its four children, so only one branch is in memory.
    async function cut(tile: TileAddress, near: Sheet[], given?: Square): Promise<Square | undefined> {
      const under = sheetsUnder(tile, near);
      if (under.length === 0) return undefined;
      const whole = tile.z === blockZoom ? await reproject(gdal, tile, under) : given;
      const quarters = [];
      for (const [at, child] of tile.z < maxZoom ? childrenOf(tile).entries() : [])
        quarters.push(await cut(child, under, whole && (await quarterOf(whole, at))));
      const square = tile.z < maxZoom ? await shrink(quarters) : whole;
      if (tile.z === blockZoom) onProgress(++blocksDone / blockCount);
      if (!square?.pixels.some((value, at) => at % 4 === 3 && value > 0)) return undefined;
      tileBytes += await save(square, tilePath(job.folder, tile));
      return square;
    }

    await cut(ROOT, sheets);
    if (tileBytes === 0) throw new UsageError("The files hold no picture: every pixel is marked as having no data.");
    const bounds = inDegrees(union(sheets.map(({ box }) => box)));
    const pixelMetres = finest * Math.cos((bounds[1] * Math.PI) / 180);
    return { kind: "orthophoto", maxZoom, bounds, fileCount: sheets.length, pixelMetres, tileBytes };
  });
}

function checkSize(sheets: Sheet[], maxZoom: number): void {
  const area = sheets.reduce((sum, { box: [west, south, east, north] }) => sum + (east - west) * (north - south), 0);
  const tiles = area / (WORLD_METRES / 2 ** maxZoom) ** 2;
  if (tiles <= MAX_TILES) return;
  const fitting = maxZoom - Math.ceil(Math.log2(tiles / MAX_TILES) / 2);
  throw new UsageError(
    `These files would make more than the limit of ${MAX_TILES.toLocaleString("en")} tiles. Import fewer, or set the last zoom to ${fitting}.`,
  );
}

function sheetsUnder(tile: TileAddress, sheets: Sheet[]): Sheet[] {
  const box = tileMetres(tile);
  return sheets.filter((sheet) => overlap(sheet.box, box));
}

function countBlocks(tile: TileAddress, near: Sheet[], blockZoom: number): number {
  const under = sheetsUnder(tile, near);
  if (under.length === 0) return 0;
  return tile.z === blockZoom
    ? 1
    : childrenOf(tile).reduce((sum, child) => sum + countBlocks(child, under, blockZoom), 0);
}

/** Each sheet is reprojected only where it lies, on the block's own pixels, so that neighbours meet with no seam. */
async function reproject(gdal: Gdal, block: TileAddress, sheets: Sheet[]): Promise<Square> {
  const side = TILE_SIDE * 2 ** BLOCK_LEVELS;
  const [west, , east, north] = tileMetres(block);
  const step = (east - west) / side;
  const within = (pixel: number): number => Math.min(Math.max(pixel, 0), side);
  const pieces = [];
  for (const sheet of sheets) {
    const [left, right] = [
      within(Math.floor((sheet.box[0] - west) / step) - 1),
      within(Math.ceil((sheet.box[2] - west) / step) + 1),
    ];
    const [top, bottom] = [
      within(Math.floor((north - sheet.box[3]) / step) - 1),
      within(Math.ceil((north - sheet.box[1]) / step) + 1),
    ];
    const options = [
      ...["-of", "GTiff", "-co", "PHOTOMETRIC=RGB", "-co", "ALPHA=YES", "-t_srs", "EPSG:3857", "-r", "bilinear"],
      ...["-te", west + left * step, north - bottom * step, west + right * step, north - top * step],
      ...["-ts", right - left, bottom - top, "-dstalpha", "-wo", "UNIFIED_SRC_NODATA=YES"],
    ];
    pieces.push({
      input: Buffer.from(takeBytes(gdal, await convert(gdal, "gdalwarp", sheet, options, "piece"))),
      left,
      top,
      isWhole: right - left === side && bottom - top === side,
    });
  }
  const [only] = pieces;
  const image = pieces.length === 1 && only?.isWhole ? sharp(only.input) : blank(side).composite(pieces);
  return { pixels: await image.raw().toBuffer(), side };
}

async function quarterOf(square: Square, at: number): Promise<Square> {
  const side = square.side / 2;
  const region = { left: (at % 2) * side, top: (at >> 1) * side, width: side, height: side };
  return { pixels: await imageOf(square).extract(region).toBuffer(), side };
}

async function shrink(quarters: (Square | undefined)[]): Promise<Square> {
  const half = TILE_SIDE / 2;
  const pieces = [];
  for (const [at, quarter] of quarters.entries()) {
    if (!quarter) continue;
    const input = await imageOf(quarter).resize(half, half, { kernel: "cubic" }).toBuffer();
    pieces.push({ input, raw: rawOf(half), left: (at % 2) * half, top: (at >> 1) * half });
  }
  return { pixels: await blank(TILE_SIDE).composite(pieces).raw().toBuffer(), side: TILE_SIDE };
}

async function save(square: Square, path: string): Promise<number> {
  const bytes = await imageOf(square).webp({ quality: 82, effort: 1 }).toBuffer();
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, bytes);
  return bytes.length;
}

function rawOf(side: number): { width: number; height: number; channels: 4 } {
  return { width: side, height: side, channels: 4 };
}

function imageOf({ pixels, side }: Square): Sharp {
  return sharp(pixels, { raw: rawOf(side) });
}

function blank(side: number): Sharp {
  return sharp({ create: { ...rawOf(side), background: "#00000000" } });
}
