import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { UsageError } from "../../model/errors.ts";
import { formatOfName, stemOfSideFile } from "../../model/file-formats.ts";

/** The files to read, each once. A shell's `streets.*` names a Shapefile's side files too. */
export function mainFiles(paths: string[]): string[] {
  const files = [...new Set(paths.map((path) => (stemOf(path) ? shapefileOf(path) : path)))];
  const twice = files.map((path) => basename(path)).find((name, at, names) => names.indexOf(name) < at);
  if (twice) throw new UsageError(`Two files are named ${twice}, and one would replace the other. Rename one.`);
  return files;
}

/** The files that make up a Shapefile, or else the file itself. */
export function filesOf(path: string): string[] {
  if (formatOfName(path) !== "shapefile") return [path];
  const stem = basename(path).slice(0, -".shp".length);
  const beside = readdirSync(dirname(path)).filter((file) => stemOf(file) === stem);
  return [path, ...beside.map((file) => join(dirname(path), file))];
}

export function checkShapefile(path: string): void {
  const files = filesOf(path).map((file) => file.toLowerCase());
  const missing = [".shx", ".dbf"].filter((ending) => !files.some((file) => file.endsWith(ending)));
  if (missing.length) throw incomplete(path, missing);
}

function stemOf(file: string): string | undefined {
  return stemOfSideFile("shapefile", file);
}

function shapefileOf(sideFile: string): string {
  const main = [".shp", ".SHP"].map((ending) => stemOf(sideFile) + ending).find(existsSync);
  if (!main) throw incomplete(sideFile, [".shp"]);
  return main;
}

function incomplete(path: string, missing: string[]): UsageError {
  return new UsageError(
    `${basename(path)} lacks its ${missing.join(" and ")} file. Keep a Shapefile's files together, or zip them.`,
  );
}
