import { chmodSync, mkdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileError } from "../../lib/files.ts";

const OWNER_ALONE = 0o700;
// The sticky bit marks a folder that is everybody's, such as /tmp.
const SHARED = 0o1000;
const PARTS = ["database", "backups", "imagery"];

/**
 * Makes the data folder if need be, and shuts other users out of it: it holds password hashes and private layers. A
 * folder that is not ours to close, such as the root of a volume, is left open, and what we keep in it is closed.
 */
export function ownFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true, mode: OWNER_ALONE });
    for (const path of [folder, ...PARTS.map((part) => join(folder, part))]) {
      const found = statSync(path, { throwIfNoEntry: false });
      const isOurs = found && found.uid === process.getuid?.() && !(found.mode & SHARED);
      if (isOurs && found.mode & 0o077) chmodSync(path, OWNER_ALONE);
    }
  } catch (error) {
    throw fileError("write", folder, error);
  }
}
