import { spawnSync } from "node:child_process";
import { chmodSync, mkdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileError } from "../../lib/files.ts";

const OWNER_ALONE = 0o700;
// The sticky bit marks a folder that is everybody's, such as /tmp.
const SHARED = 0o1000;
const SYSTEM_AND_ADMINISTRATORS = ["S-1-5-18", "S-1-5-32-544"];
const PARTS = ["database", "backups", "imagery"];

/**
 * Makes the data folder if need be, and shuts other users out of it: it holds password hashes and private layers. A
 * folder that is not ours to close, such as the root of a volume, is left open, and what we keep in it is closed.
 */
export function ownFolder(folder: string): void {
  try {
    const isNew = mkdirSync(folder, { recursive: true, mode: OWNER_ALONE }) !== undefined;
    if (isNew && process.platform === "win32") closeOnWindows(folder);
    for (const path of [folder, ...PARTS.map((part) => join(folder, part))]) {
      const found = statSync(path, { throwIfNoEntry: false });
      const isOurs = found && found.uid === process.getuid?.() && !(found.mode & SHARED);
      if (isOurs && found.mode & 0o077) chmodSync(path, OWNER_ALONE);
    }
  } catch (error) {
    throw fileError("write", folder, error);
  }
}

/**
 * Windows has no modes, and a folder outside a profile inherits the right of every user to read it. A drive that keeps
 * no rights refuses this, and has none to take away.
 */
function closeOnWindows(folder: string): void {
  const run = (program: string, ...args: string[]): string =>
    String(spawnSync(join(process.env.SystemRoot ?? "", "System32", program), args, { windowsHide: true }).stdout);
  const own = /S-1-[\d-]+/.exec(run("whoami.exe", "/user", "/fo", "csv", "/nh"))?.[0];
  if (!own) return;
  const grants = [own, ...SYSTEM_AND_ADMINISTRATORS].map((id) => `*${id}:(OI)(CI)F`);
  run("icacls.exe", folder, "/inheritance:r", "/grant:r", ...grants);
}
