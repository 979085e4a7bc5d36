import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { gunzipSync } from "node:zlib";
import { unzipSync, zipSync } from "fflate";
import { storableName } from "../lib/file-names.ts";
import { MEGABYTE, readUserFile } from "../lib/files.ts";
import { codeOf, UsageError } from "../model/errors.ts";

export function gunzip(name: string, bytes: Buffer, maxBytes: number): Buffer {
  try {
    return gunzipSync(bytes, { maxOutputLength: maxBytes });
  } catch (error) {
    throw codeOf(error) === "ERR_BUFFER_TOO_LARGE" ? tooLarge(name, maxBytes) : damaged(name);
  }
}

/** Unpacks a zip file into a folder, leaving out what macOS adds and any name that would lead outside. */
export function unzipInto(folder: string, name: string, bytes: Buffer, maxBytes: number): void {
  checkUnzippedSize(name, bytes, maxBytes);
  const files = unzip(name, bytes, (file) => !/(^|[/\\])(\.|__MACOSX)|[/\\]$/.test(file.name.replace(/^\.\//, "")));
  for (const [path, content] of Object.entries(files)) {
    const file = join(
      folder,
      ...path.split(sep === "/" ? "/" : /[/\\]/).map((part) => (part === "." ? part : storableName(part))),
    );
    mkdirSync(dirname(file), { recursive: true });
    if (existsSync(file)) throw new UsageError(`${name} has two files that are both ${path} here. Rename one.`);
    writeFileSync(file, content);
  }
}

/** Zips a folder of files, such as a file geodatabase, under its own name. */
export function zipFolder(folder: string, maxBytes: number): Uint8Array {
  const files = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
  const contents = files.map(({ name }) => [`${basename(folder)}/${name}`, readUserFile(join(folder, name), maxBytes)]);
  return zipSync(Object.fromEntries(contents), { level: 0 });
}

export function checkUnzippedSize(name: string, bytes: Buffer, maxBytes: number): void {
  let total = 0;
  unzip(name, bytes, ({ originalSize }) => {
    total += originalSize;
    return false;
  });
  if (total > maxBytes) throw tooLarge(name, maxBytes);
}

function unzip(
  name: string,
  bytes: Buffer,
  filter: (file: { name: string; originalSize: number }) => boolean,
): Record<string, Uint8Array> {
  try {
    return unzipSync(bytes, { filter });
  } catch {
    throw damaged(name);
  }
}

function tooLarge(name: string, maxBytes: number): UsageError {
  return new UsageError(
    `${name} unpacks to more than the limit of ${maxBytes / MEGABYTE} MB. Split it into smaller files.`,
  );
}

function damaged(name: string): UsageError {
  return new UsageError(`${name} is damaged, or is not what its ending says. Download or save it again.`);
}
