import { basename } from "node:path";
import type { Gdal, GdalRaster } from "../formats/gdal.ts";
import { UsageError } from "../model/errors.ts";
import type { Bounds } from "../model/layer/bounds.ts";
import { colourOptions, rangeOf, readColours } from "./colours.ts";
import { decompressed } from "./decompress.ts";
import { WORLD_METRES } from "./grid.ts";
import { convert, describeRaster, type Raster } from "./raster.ts";

export interface MosaicOptions {
  /** For files that declare no coordinate system. */
  crs?: string;
  /** The bands to show as red, green and blue, counted from 1. */
  bands?: number[];
  /** The value, in all three bands, of a collar that the files do not declare. */
  nodata?: number;
}

/** One file of a mosaic, seen as 8-bit colour. Lengths are Web Mercator's. */
export interface Sheet extends Raster {
  box: Bounds;
  pixelMetres: number;
}

/** The sheets in the order in which they are laid: the finest on top. */
export async function openMosaic(gdal: Gdal, paths: string[], options: MosaicOptions): Promise<Sheet[]> {
  const files = [];
  for (const [index, path] of paths.entries()) {
    const file = await decompressed(gdal, { path, name: basename(path) }, index);
    const info = await describeRaster(gdal, file);
    const placing = placingOptions(file, info, options.crs);
    files.push({ file, placing, colours: await readColours(gdal, file, info, options.bands) });
  }
  const range = rangeOf(files.map(({ colours }) => colours));
  const collar = options.nodata === undefined ? [] : ["-a_nodata", options.nodata];
  const sheets: Sheet[] = [];
  for (const [index, { file, placing, colours }] of files.entries()) {
    const placed = await convert(
      gdal,
      "gdal_translate",
      file,
      ["-of", "VRT", ...placing, ...collar],
      `placed${index}`,
    ).catch((error) => {
      throw placing.length
        ? new UsageError(`"${options.crs}" is not a known coordinate system. Check the code.`)
        : error;
    });
    const view = await convert(
      gdal,
      "gdal_translate",
      placed,
      ["-of", "VRT", ...colourOptions(colours, range)],
      `sheet${index}`,
    );
    sheets.push({ ...view, ...(await footprintOf(gdal, view, index)) });
  }
  return sheets.sort((a, b) => Number(b.pixelMetres.toPrecision(2)) - Number(a.pixelMetres.toPrecision(2)));
}

function placingOptions({ name }: Raster, info: Partial<GdalRaster>, crs: string | undefined): string[] {
  if (!info.geoTransform)
    throw new UsageError(`${name} does not say where it lies. Add its world file (.tfw), or export it as a GeoTIFF.`);
  if (/^(PROJ|GEOG|GEOD|BOUND|COMPOUND)/.test(info.coordinateSystem?.wkt ?? "")) return [];
  if (!crs) throw new UsageError(`${name} declares no coordinate system. Give its EPSG code, such as EPSG:2249.`);
  return ["-a_srs", crs];
}

async function footprintOf(gdal: Gdal, view: Raster, index: number): Promise<Pick<Sheet, "box" | "pixelMetres">> {
  const misplaced = new UsageError(`${view.name} cannot be placed on the map. Check its coordinate system.`);
  const warped = await convert(
    gdal,
    "gdalwarp",
    view,
    ["-of", "VRT", "-t_srs", "EPSG:3857"],
    `footprint${index}`,
  ).catch(() => {
    throw misplaced;
  });
  const { size, geoTransform } = await describeRaster(gdal, warped);
  const [west, pixelMetres, , north, , down] = geoTransform;
  const box: Bounds = [west, north + size[1] * down, west + size[0] * pixelMetres, north];
  if (!box.every((edge) => Math.abs(edge) <= WORLD_METRES / 2)) throw misplaced;
  return { box, pixelMetres };
}
