import {
  chmodSync,
  createWriteStream,
  existsSync,
  readFileSync,
  realpathSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { rm } from "node:fs/promises";
import { basename } from "node:path";
import { pipeline } from "node:stream/promises";
import { fileURLToPath } from "node:url";
import { codeOf, isDiskFull, messageOf, UsageError } from "../model/errors.ts";
import { renameFile } from "./held-files.ts";

export const MEGABYTE = 1024 * 1024;

const FILE_FAULTS: Record<string, string> = {
  ENOENT: "there is no such file or folder. Check the path.",
  ENOTDIR: "there is no such file or folder. Check the path.",
  EISDIR: "it is a folder. Name a file.",
  EACCES: "permission is denied. Check who may use it.",
  // Windows gives either for a file that Excel or a GIS has open.
  EPERM: "it is open in another program, or permission is denied. Close it there, or check who may use it.",
  EBUSY: "it is open in another program. Close it there.",
};

/** Reads a file that a user named. */
export function readUserFile(path: string, maxBytes: number): Buffer {
  checkFileSize(path, maxBytes);
  try {
    return readFileSync(path);
  } catch (error) {
    throw fileError("read", path, error);
  }
}

export function checkFileSize(path: string, maxBytes: number): void {
  try {
    if (statSync(path).size <= maxBytes) return;
  } catch (error) {
    throw fileError("read", path, error);
  }
  throw new UsageError(
    `${basename(path)} is larger than the limit of ${maxBytes / MEGABYTE} MB for this kind of file.`,
  );
}

/** Give it every file that the command reads. A link or another spelling is the same file. */
export function refuseToOverwrite(output: string, inputs: (string | undefined)[]): void {
  if (!statOf(output)?.isFile()) return;
  if (!inputs.some((input) => input && existsSync(input) && identityOf(input) === identityOf(output))) return;
  throw new UsageError(`${output} is read by this command, and would be lost. Name another file to write.`);
}

/** Windows's numbers for files are too long for a float, and some network drives give none. */
function identityOf(path: string): string {
  const { dev, ino } = statSync(path, { bigint: true });
  return ino ? `${dev} ${ino}` : realpathSync(path);
}

/** Writes a file that a user named, whole or not at all. */
export function writeUserFile(path: string, content: string | Uint8Array): void {
  const draft = draftOf(path);
  try {
    writeFileSync(draft.path, content, { mode: draft.mode, flush: true });
    draft.keep();
  } catch (error) {
    rmSync(draft.path, { force: true });
    throw fileError("write", path, error);
  }
}

/** Saves a stream. If it fails, an earlier file of that name stays as it was. */
export async function saveWhole(bytes: AsyncIterable<Uint8Array>, path: string, mode?: number): Promise<void> {
  const draft = draftOf(path, mode);
  try {
    await pipeline(bytes, createWriteStream(draft.path, { mode: draft.mode, flush: true }));
    draft.keep();
  } finally {
    await rm(draft.path, { force: true });
  }
}

/** The draft takes the place of an earlier file, behind any link to it, with its mode unless `given` is narrower. */
function draftOf(path: string, given?: number): { path: string; mode?: number; keep(): void } {
  const earlier = statOf(path);
  if (earlier && !earlier.isFile() && !earlier.isDirectory()) {
    throw new UsageError(`Cannot write ${path}: it is a device or a pipe. Name a file.`);
  }
  const target = earlier ? realpathSync(path) : path;
  const draft = `${target}.${process.pid}.part`;
  const mode = earlier ? earlier.mode & (given ?? 0o777) : given;
  function keep(): void {
    if (mode !== undefined) chmodSync(draft, mode);
    renameFile(draft, target);
  }
  return { path: draft, mode, keep };
}

function statOf(path: string): Stats | undefined {
  return existsSync(path) ? statSync(path) : undefined;
}

export function fileError(verb: "read" | "write", path: string, error: unknown): UsageError {
  const fault = isDiskFull(error) ? "the disk is full. Free some space." : FILE_FAULTS[codeOf(error) ?? ""];
  return new UsageError(`Cannot ${verb} ${path}: ${fault ?? messageOf(error)}`);
}

/** The path of a file that ships with geoglean, given from the package's root. */
export function packageFile(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}
