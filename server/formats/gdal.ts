import fs from "node:fs";
import { createRequire } from "node:module";
import nativePath, { type PlatformPath } from "node:path";
import { compileFunction } from "node:vm";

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
  /** For a path in GDAL's own file system. A file on disk goes through `openFile`. */
  open(path: string, openOptions?: string[]): Promise<{ datasets: GdalDataset[] }>;
  close(dataset: GdalDataset): Promise<void>;
  ogr2ogr(dataset: GdalDataset, options: string[], outputName?: string): Promise<GdalOutput>;
  gdal_translate(dataset: GdalDataset, options: string[], outputName?: string): Promise<GdalOutput>;
  gdalwarp(dataset: GdalDataset, options: string[], outputName?: string): Promise<GdalOutput>;
  gdaltransform(points: number[][], options: string[]): Promise<number[][]>;
  getFileBytes(file: GdalOutput): Promise<Uint8Array>;
  Module: {
    NODEFS: unknown;
    FS: {
      mount(kind: unknown, options: { root: string }, at: string): void;
      unmount(at: string): void;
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

/** Where GDAL sees the folder of the file that was last opened. */
export const INPUT_FOLDER = "/input";
let mounted: string | undefined;

/** Opens a file on disk, with its side files. Nothing, if GDAL cannot read it. */
export async function openFile(gdal: Gdal, file: string, openOptions?: string[]): Promise<GdalDataset | undefined> {
  const { FS, NODEFS } = gdal.Module;
  const { folder, inside } = placeOf(file);
  // GDAL would see a link to a folder as a link, and look for its target among its own files.
  const root = fs.realpathSync(folder);
  if (root !== mounted) {
    if (mounted) FS.unmount(INPUT_FOLDER);
    mounted = undefined;
    FS.mount(NODEFS, { root }, INPUT_FOLDER);
    mounted = root;
  }
  return (await gdal.open(inside, openOptions).catch(() => undefined))?.datasets[0];
}

/**
 * The folder to mount, and the file's path within GDAL. gdal3.js would split a path at `/` alone. The folder keeps
 * the platform's separators, since GDAL's file system would make one slash of the two that begin a network share.
 */
export function placeOf(file: string, path: PlatformPath = nativePath): { folder: string; inside: string } {
  const whole = path.resolve(file);
  return { folder: path.dirname(whole), inside: `${INPUT_FOLDER}/${path.basename(whole)}` };
}

/**
 * gdal3.js puts `./` before the path of its data, and from another drive no relative path leads there. So it is run
 * with an `fs` that takes those two characters off again.
 */
async function load(): Promise<Gdal> {
  const require = createRequire(import.meta.url);
  const filename = require.resolve("gdal3.js/dist/package/gdal3.node.js");
  const folder = nativePath.dirname(filename);
  const readFileSync: typeof fs.readFileSync = (file, options) =>
    fs.readFileSync(
      String(file).replace(`./${folder}`, () => folder),
      options,
    ) as never;
  const requireFor = (name: string): unknown => (name === "fs" ? { ...fs, readFileSync } : require(name));
  const module = { exports: {} as (options: object) => Promise<Gdal> };
  const names = ["module", "exports", "require", "__dirname"];
  compileFunction(fs.readFileSync(filename, "utf8"), names, { filename })(module, module.exports, requireFor, folder);
  const quiet = (): void => {};
  return module.exports({ path: folder, logHandler: quiet, errorHandler: quiet });
}

/** A coordinate system as GDAL takes it. People type `2249` or `epsg 2249` for `EPSG:2249`. */
export function systemOf(crs: string): string {
  return crs.trim().replace(/^(?:epsg|srid)?[\s:=]*(\d+)$/i, "EPSG:$1");
}
