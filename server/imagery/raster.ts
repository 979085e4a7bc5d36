import { type Gdal, type GdalDataset, type GdalRaster, openFile } from "../formats/gdal.ts";
import { UsageError } from "../model/errors.ts";

/** A picture that GDAL can open: a user's file, or a view of one in GDAL's own memory. */
export interface Raster {
  path: string;
  isView?: boolean;
  /** The user's file, for messages. */
  name: string;
}

export function describeRaster(gdal: Gdal, raster: Raster): Promise<GdalRaster> {
  return withDataset(gdal, raster, async ({ info }) => info as GdalRaster);
}

/** Runs `gdal_translate` or `gdalwarp`. The result takes the place of the last one called `output`. */
export function convert(
  gdal: Gdal,
  tool: "gdal_translate" | "gdalwarp",
  raster: Raster,
  options: (string | number)[],
  output: string,
): Promise<Raster> {
  return withDataset(gdal, raster, async (dataset) => {
    const { local, all } = await gdal[tool](dataset, options.map(String), output);
    if (all.length === 0) throw damaged(raster);
    return { path: local, isView: true, name: raster.name };
  });
}

/** Takes a result out of GDAL's memory. */
export function takeBytes(gdal: Gdal, { path }: Raster): Uint8Array {
  const bytes = gdal.Module.FS.readFile(path);
  gdal.Module.FS.unlink(path);
  return bytes;
}

async function withDataset<T>(gdal: Gdal, raster: Raster, work: (dataset: GdalDataset) => Promise<T>): Promise<T> {
  const fail = (): never => {
    throw damaged(raster);
  };
  const dataset = raster.isView
    ? (await gdal.open(raster.path).catch(fail)).datasets[0]
    : await openFile(gdal, raster.path);
  if (!dataset?.info?.bands) return fail();
  return work(dataset)
    .catch(fail)
    .finally(() => gdal.close(dataset).catch(() => {}));
}

export function damaged({ name }: Raster): UsageError {
  return new UsageError(`${name} is damaged, or is not a GeoTIFF. Copy or export it again.`);
}
