import { closeSync, existsSync, openSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileError } from "../../lib/files.ts";
import { codeOf, GeogleanError } from "../../model/errors.ts";
import { ownFolder } from "./own-folder.ts";

/** The `owner` has the embedded database open. The `server` is starting, running or stopping on it. */
type Holder = "owner" | "server";

export class FolderInUseError extends GeogleanError {
  override readonly name: string = "FolderInUseError";

  constructor(folder: string) {
    super(
      `The data folder ${folder} is in use by another geoglean process. Let it finish or stop it, or name another folder with --data.`,
    );
  }
}

/**
 * Two processes on one embedded database corrupt it silently. The lock is the operating system's, so it cannot go
 * stale: it ends with its process, however that ends. Gives the function that releases it, or nothing if it is taken.
 */
export function tryLockFolder(folder: string, holder: Holder): (() => void) | undefined {
  const fd = openLockFile(folder, holder);
  if (tryLock(fd)) return () => closeSync(fd);
  closeSync(fd);
  return undefined;
}

function tryLock(fd: number): boolean {
  // The package has no types. It is pinned because later versions crash Node 20.
  const locks = createRequire(import.meta.url)("fs-native-extensions") as { tryLock(fd: number): boolean };
  try {
    return locks.tryLock(fd);
  } catch (error) {
    // It gives false only for the code that Unix has for a lock that is taken. This is Windows's.
    if (codeOf(error) === "EBUSY") return false;
    throw error;
  }
}

export function isLocked(folder: string, holder: Holder): boolean {
  if (!existsSync(join(folder, `${holder}.lock`))) return false;
  const unlock = tryLockFolder(folder, holder);
  unlock?.();
  return !unlock;
}

function openLockFile(folder: string, holder: Holder): number {
  ownFolder(folder);
  try {
    // Windows does not lock a file that is open only for appending.
    return openSync(join(folder, `${holder}.lock`), "a+");
  } catch (error) {
    throw fileError("write", folder, error);
  }
}
