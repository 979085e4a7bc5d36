import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { openFile, withGdal } from "../gdal.ts";

/** A CSV file on disk, and what `ogr2ogr` should make of it. */
export interface Conversion {
  path: string;
  options: string[];
  /** The column that holds well-known text. */
  geometry?: string;
}

/** The bytes of each file that was made, by its ending. */
export type Converted = Record<string, Uint8Array>;

const { path, options, geometry } = workerData as Conversion;
await withGdal(async (gdal) => {
  const reading = ["EMPTY_STRING_AS_NULL=YES", "HEADERS=YES", "MAX_LINE_SIZE=-1"];
  if (geometry) reading.push(`GEOM_POSSIBLE_NAMES=${geometry}`, "KEEP_GEOM_COLUMNS=NO");
  const table = (await openFile(gdal, path, reading)) ?? {};
  await gdal.ogr2ogr(table, options, "layer").catch((error) => {
    throw new Error(error.message || "GDAL gave no reason");
  });
  const { FS } = gdal.Module;
  const names = FS.readdir("/output").filter((name) => name.startsWith("layer."));
  const files: Converted = Object.fromEntries(
    names.map((name) => [name.slice("layer.".length), FS.readFile(`/output/${name}`)]),
  );
  (parentPort as MessagePort).postMessage(
    files,
    Object.values(files).map((bytes) => bytes.buffer as ArrayBuffer),
  );
});
