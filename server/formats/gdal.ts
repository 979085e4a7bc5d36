import { createRequire } from "node:module";
import { dirname, relative } from "node:path";

export interface GdalDataset {
  /** What `ogrinfo -json` or `gdalinfo -json` prints. */
  info?: { driverShortName?: string; layers?: GdalLayer[] } & Partial<GdalRaster>;
}

export interface GdalRaster {
  size: [width: number, height: number];
  geoTransform: [west: number, across: number, number, north: number, number, down: number];
  coordinateSystem?: { wkt?: string };
  bands: { type: string; colorInterpretation: string; noDataValue?: number | string }[];
}

export interface GdalLayer {
  name: string;
  featureCount?: number;
  fidColumnName?: string;
  geometryFields?: { coordinateSystem?: { wkt?: string } | null }[];
}

interface GdalOutput {
  /** Its path in GDAL's own, in-memory file system. */
  local: string;
  /** Every file that was written: none, if the job failed. */
  all: { local: string }[];
}

/** The part of gdal3.js that geoglean uses. The package's own types do not describe its Node entry. */
export interface Gdal {
  open(path: string, openOptions?: string[]): Promise<{ datasets: GdalDataset[] }>;
  close(dataset: GdalDataset): Promise<void>;
  ogr2ogr(dataset: GdalDataset, options: string[], outputName?: string): Promise<GdalOutput>;
  gdal_translate(dataset: GdalDataset, options: string[], outputName?: string): Promise<GdalOutput>;
  gdalwarp(dataset: GdalDataset, options: string[], outputName?: string): Promise<GdalOutput>;
  gdaltransform(points: number[][], options: string[]): Promise<number[][]>;
  getFileBytes(file: GdalOutput): Promise<Uint8Array>;
  Module: {
    FS: {
      unlink(path: string): void;
      readdir(path: string): string[];
      readFile(path: string): Uint8Array;
      writeFile(path: string, bytes: Uint8Array): void;
    };
  };
}

let loading: Promise<Gdal> | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** Lends out GDAL, which loads on first use. It has one input folder mounted at a time, so jobs take turns. */
export function withGdal<T>(work: (gdal: Gdal) => Promise<T>): Promise<T> {
  loading ??= load();
  const gdal = loading;
  const result = queue.then(async () => work(await gdal));
  queue = result.catch(() => {});
  return result;
}

async function load(): Promise<Gdal> {
  const require = createRequire(import.meta.url);
  const folder = dirname(require.resolve("gdal3.js/dist/package/gdal3WebAssembly.wasm"));
  const quiet = (): void => {};
  // gdal3.js takes its path as relative to the working folder.
  return require("gdal3.js/node.js")({ path: relative(process.cwd(), folder), logHandler: quiet, errorHandler: quiet });
}

/** A coordinate system as GDAL takes it. People type `2249` or `epsg 2249` for `EPSG:2249`. */
export function systemOf(crs: string): string {
  return crs.trim().replace(/^(?:epsg|srid)?[\s:=]*(\d+)$/i, "EPSG:$1");
}
