import { readdirSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { checkFileSize, fileError, MEGABYTE, readUserFile } from "../../lib/files.ts";
import { withScratchFolder } from "../../lib/held-files.ts";
import { UsageError } from "../../model/errors.ts";
import { formatOfName, stemOfSideFile, unpackedName } from "../../model/file-formats.ts";
import { type LeftOut, leaveOut } from "../../model/source/file-account.ts";
import { gunzip, unzipInto } from "../archives.ts";
import { sidecarsAmong, withSidecars } from "../shapefile-sidecars.ts";
import type { FeatureSet, ReadOptions } from "./feature-set.ts";
import { readGisFile } from "./read-gis.ts";
import { readerOf } from "./readers.ts";
import { checkShapefile } from "./side-files.ts";

export interface FileContents {
  /** One for each sheet or layer. */
  sets: FeatureSet[];
  /** The files of a zip that are not data. */
  leftOut: LeftOut[];
}

/** Unpacked. A JavaScript string holds little more. */
export const MAX_GIS_BYTES = 500 * MEGABYTE;
/** In a zip, these are data only where nothing else is: they are more often a read-me, or metadata. */
const MAY_BE_PAPERWORK = /\.(txt|xml|json)$/i;
const PAPERWORK = /^(read.?me|notes?|licen[cs]e|leia.?me|metadata)\.\w+$/i;

/** Reads a table or a GIS file of any kind, packed or not. */
export async function readFeatures(path: string, options: ReadOptions = {}): Promise<FileContents> {
  const name = basename(path);
  const format = formatOfName(name);
  if (isGeodatabase(path)) return { sets: await readGisFile(name, path, options), leftOut: [] };
  if (format === "numbers") throw new UsageError(`${name} is in a format that is not read. Save it as .xlsx or CSV.`);
  if (format === "shapefile") checkShapefile(path);
  if (format === "gzip") {
    return withScratchFolder("unpacked", (folder) => {
      const unpacked = join(folder, unpackedName(name));
      writeFileSync(unpacked, gunzip(name, readUserFile(path, MAX_GIS_BYTES), MAX_GIS_BYTES));
      return readFeatures(unpacked, options);
    });
  }
  // A geodatabase that is a file, not a folder, was zipped to be uploaded.
  if (format === "zip" || format === "geodatabase")
    return withScratchFolder("unpacked", (folder) => readZip(folder, name, readUserFile(path, MAX_GIS_BYTES), options));
  checkFileSize(path, MAX_GIS_BYTES);
  const read = readerOf(name);
  const sets = typeof read === "function" ? await read(name, readUserFile(path, MAX_GIS_BYTES), options) : undefined;
  return { sets: sets ?? (await readGisFile(name, path, options)), leftOut: [] };
}

async function readZip(folder: string, name: string, bytes: Buffer, options: ReadOptions): Promise<FileContents> {
  unzipInto(folder, name, bytes, MAX_GIS_BYTES);
  // A member's path names its layer, which is stored, and must be the same on every platform.
  const all = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((file) => file.replaceAll(sep, "/"))
    .sort();
  const sidecars = sidecarsAmong(folder, all);
  const isGdb = (file: string): boolean => formatOfName(file) === "geodatabase";
  const isOwnFile = (file: string): boolean =>
    isGdb(file) || !(isFolder(join(folder, file)) || isGdb(dirname(file)) || stemOfSideFile("shapefile", file));
  const files = all.filter((file) => isOwnFile(file) && !sidecars.has(file));
  // That leaves out a zip within a zip, which could unpack without end.
  const readable = files.filter(readerOf);
  const sure = readable.filter((file) => !MAY_BE_PAPERWORK.test(file));
  const members = sure.length ? sure : readable.filter((file) => !PAPERWORK.test(basename(file)));
  if (members.length === 0)
    throw new UsageError(`${name} holds no Shapefile, table or other GIS file. Check that it is the right download.`);
  const contents: FileContents = { sets: [], leftOut: [] };
  for (const file of files) if (!members.includes(file)) leaveOut(contents.leftOut, "file", file, "not taken for data");
  for (const member of members) {
    const { sets } = await readFeatures(join(folder, member), options);
    for (const set of sets) {
      const layer = sets.length === 1 ? member : members.length === 1 ? set.layer : `${member}/${set.layer}`;
      contents.sets.push({ ...(formatOfName(member) === "shapefile" ? withSidecars(set, sidecars) : set), layer });
    }
  }
  return contents;
}

/** The one kind of folder that is read. Any other is refused. */
export function isGeodatabase(path: string): boolean {
  if (!isFolder(path)) return false;
  if (formatOfName(basename(path)) === "geodatabase") return true;
  throw new UsageError(`${basename(path)} is a folder, and not a file geodatabase. Name the files in it.`);
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch (error) {
    throw fileError("read", path, error);
  }
}
