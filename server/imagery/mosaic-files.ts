import { basename } from "node:path";
import { MEGABYTE } from "../lib/files.ts";
import { UsageError } from "../model/errors.ts";
import { formatOfName, stemOfSideFile } from "../model/file-formats.ts";

export const MAX_GEOTIFF_BYTES: number = 4000 * MEGABYTE;
export const MAX_MOSAIC_FILES = 5000;

/** What else comes in a folder of GeoTIFFs. */
const PAPERWORK = /\.(tfw|tifw|wld|prj|xml|aux|ovr|msk|rrd|txt|md|met|html?|pdf)$/i;

/** A GeoTIFF, or a file that may say where one lies. */
export function isMosaicFile(path: string): boolean {
  return isTiff(path) || stemOfSideFile("geotiff", path) !== undefined;
}

/** The GeoTIFFs among the files. Anything that is neither one nor a side file is refused, not passed over. */
export function geoTiffsAmong(paths: string[]): string[] {
  const other = paths.find((path) => !isTiff(path) && !PAPERWORK.test(path));
  if (other) {
    const fix = formatOfName(other) === "zip" ? "Unzip it first." : "Export it as one, from QGIS or ArcGIS.";
    throw new UsageError(`${basename(other)} is not a GeoTIFF (.tif). ${fix}`);
  }
  const tiffs = paths.filter((path) => isTiff(path));
  if (tiffs.length === 0) throw new UsageError("There is no GeoTIFF (.tif) among the files.");
  return tiffs;
}

function isTiff(path: string): boolean {
  return formatOfName(path) === "geotiff";
}
