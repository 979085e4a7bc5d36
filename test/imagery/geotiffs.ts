import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeArrayBuffer } from "geotiff";
import proj4 from "proj4";
import sharp from "sharp";
import { openFile, withGdal } from "../../server/formats/gdal.ts";
import { folderWith } from "../support/folder.ts";

export const RED = [200, 30, 30];
export const GREEN = [30, 160, 30];
export const BLUE = [30, 30, 200];
export const CLEAR = "clear";

/** Positions are worked out by proj4, so that they do not depend on the GDAL under test. */
const SYSTEMS = {
  32619: "+proj=utm +zone=19 +datum=WGS84",
  2249: "+proj=lcc +lat_0=41 +lon_0=-71.5 +lat_1=42.6833333333333 +lat_2=41.7166666666667 +x_0=200000.0001016 +y_0=750000 +ellps=GRS80 +units=us-ft",
  4326: "WGS84",
};
/** In Northby. */
const CORNER = [-71.092, 42.305];

/**
 * A square GeoTIFF whose bands are `paint(across, down)`. It lies `shift` sheets east of the corner, and
 * `at(across, down)` gives the longitude and latitude of one of its pixels.
 */
export function sheet(paint, { epsg = 32619, pixel = 2, side = 96, shift = 0, tags = {}, Values = Uint8Array } = {}) {
  const system = proj4("WGS84", SYSTEMS[epsg]);
  const [corner, north] = system.forward(CORNER);
  const west = corner + shift * side * pixel;
  const bands = paint(0, 0).length;
  const values = Values.from(Array.from({ length: side ** 2 }, (_, n) => paint(n % side, Math.floor(n / side))).flat());
  const bytes = writeArrayBuffer(values, {
    width: side,
    height: side,
    BitsPerSample: Array(bands).fill(Values.BYTES_PER_ELEMENT * 8),
    PhotometricInterpretation: bands < 3 ? 1 : 2,
    ModelPixelScale: [pixel, pixel, 0],
    ModelTiepoint: [0, 0, 0, west, north, 0],
    GTModelTypeGeoKey: epsg === 4326 ? 2 : 1,
    [epsg === 4326 ? "GeographicTypeGeoKey" : "ProjectedCSTypeGeoKey"]: epsg,
    ...tags,
  });
  return {
    bytes: new Uint8Array(bytes),
    worldFile: [pixel, 0, 0, -pixel, west + pixel / 2, north - pixel / 2].join("\n"),
    at: (across, down) => system.inverse([west + across * pixel, north - down * pixel]),
  };
}

/** The same picture, saved again with these options of `gdal_translate`. */
export async function resaved(original, options) {
  const path = join(folderWith(), "original.tif");
  writeFileSync(path, original.bytes);
  return withGdal(async (gdal) => {
    const dataset = await openFile(gdal, path);
    const bytes = await gdal.getFileBytes(await gdal.gdal_translate(dataset, options.split(" "), "resaved"));
    await gdal.close(dataset);
    return { ...original, bytes };
  });
}

export function tileOf([lon, lat], z) {
  const across = ((lon + 180) / 360) * 2 ** z;
  const down = ((1 - Math.asinh(Math.tan((lat * Math.PI) / 180)) / Math.PI) / 2) * 2 ** z;
  return { z, x: Math.floor(across), y: Math.floor(down), within: [across % 1, down % 1] };
}

/** The red, green, blue and alpha of a point, in the tile that `read` gives for it. */
export async function pixelAt(point, z, read) {
  const tile = tileOf(point, z);
  const bytes = await read(tile);
  if (!bytes) return [0, 0, 0, 0];
  const { data, info } = await sharp(bytes).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  const [across, down] = tile.within.map((share) => Math.floor(share * info.width));
  return [...data.subarray((down * info.width + across) * 4).subarray(0, 4)];
}

/** The expected colour, if the pixel is opaque and as near to it as lossy tiles allow. Otherwise the pixel itself. */
export function seenAs(pixel, expected) {
  if (pixel[3] === 0) return CLEAR;
  return pixel[3] === 255 && expected !== CLEAR && expected.every((value, at) => Math.abs(value - pixel[at]) < 20)
    ? expected
    : pixel;
}

export function flatTile([r, g, b]) {
  return sharp({ create: { width: 256, height: 256, channels: 3, background: { r, g, b } } })
    .png()
    .toBuffer();
}
