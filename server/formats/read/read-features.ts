import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { checkFileSize, fileError, MEGABYTE, readUserFile } from "../../lib/files.ts";
import { UsageError } from "../../model/errors.ts";
import { type LeftOut, leaveOut } from "../../model/source/file-account.ts";
import { gunzip, unzipInto } from "../archives.ts";
import { formatOf } from "../file-formats.ts";
import { sidecarsAmong, withSidecars } from "../shapefile-sidecars.ts";
import type { FeatureSet, ReadOptions } from "./feature-set.ts";
import { readGisFile } from "./read-gis.ts";
import { checkShapefile, SIDE_FILE } from "./side-files.ts";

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
  const format = formatOf(name);
  if (isGeodatabase(path)) return { sets: await readGisFile(name, path, options), leftOut: [] };
  if (/\.shp$/i.test(name)) checkShapefile(path);
  if (/\.gz$/i.test(name)) {
    return inFolder((folder) => {
      const unpacked = join(folder, name.slice(0, -".gz".length));
      writeFileSync(unpacked, gunzip(name, readUserFile(path, MAX_GIS_BYTES), MAX_GIS_BYTES));
      return readFeatures(unpacked, options);
    });
  }
  // A geodatabase that is a file, not a folder, was zipped to be uploaded.
  if (format?.id === "zip" || /\.gdb$/i.test(name))
    return inFolder((folder) => readZip(folder, name, readUserFile(path, MAX_GIS_BYTES), options));
  checkFileSize(path, MAX_GIS_BYTES);
  const sets = await format?.read?.(name, readUserFile(path, MAX_GIS_BYTES), options);
  return { sets: sets ?? (await readGisFile(name, path, options)), leftOut: [] };
}

async function inFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "geoglean-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function readZip(folder: string, name: string, bytes: Buffer, options: ReadOptions): Promise<FileContents> {
  unzipInto(folder, name, bytes, MAX_GIS_BYTES);
  const all = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  const sidecars = sidecarsAmong(folder, all);
  const isOwnFile = (file: string): boolean =>
    /\.gdb$/i.test(file) || !(isFolder(join(folder, file)) || /\.gdb[/\\]/i.test(file) || SIDE_FILE.test(file));
  const files = all.filter((file) => isOwnFile(file) && !sidecars.has(file));
  // A zip within a zip could unpack without end.
  const readable = files.filter(
    (file) => !/^(zip|unread|none)$/.test(formatOf(file)?.id ?? "none") && !/\.gz$/i.test(file),
  );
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
      contents.sets.push({ ...(/\.shp$/i.test(member) ? withSidecars(set, sidecars) : set), layer });
    }
  }
  return contents;
}

/** The one kind of folder that is read. Any other is refused. */
export function isGeodatabase(path: string): boolean {
  if (!isFolder(path)) return false;
  if (/\.gdb$/i.test(basename(path))) return true;
  throw new UsageError(`${basename(path)} is a folder, and not a file geodatabase. Name the files in it.`);
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch (error) {
    throw fileError("read", path, error);
  }
}
