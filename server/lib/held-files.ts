import { renameSync } from "node:fs";
import { mkdtemp, rename, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf } from "../model/errors.ts";

// On Windows, a virus scanner opens what has just been written, and until it lets go nothing moves or is removed.
const PAUSE_MS = 100;
const TRIES_FOR_FILE = 10;
const TRIES_FOR_FOLDER = 300;

export function renameFile(from: string, to: string): void {
  for (let tries = 1; ; tries++) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      if (!isHeld(error) || tries === TRIES_FOR_FILE) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
    }
  }
}

export async function renameFolder(from: string, to: string, triesLeft = TRIES_FOR_FOLDER): Promise<void> {
  await rename(from, to).catch(async (error) => {
    if (!isHeld(error) || !triesLeft) throw error;
    await sleep(PAUSE_MS);
    await renameFolder(from, to, triesLeft - 1);
  });
}

export function removeFolder(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: TRIES_FOR_FILE, retryDelay: PAUSE_MS });
}

/** Lends a new folder for as long as `work` takes. */
export async function withScratchFolder<T>(
  purpose: string,
  work: (folder: string) => Promise<T>,
  within = tmpdir(),
): Promise<T> {
  const folder = await mkdtemp(join(within, `geoglean-${purpose}-`));
  try {
    return await work(folder);
  } finally {
    await removeFolder(folder);
  }
}

function isHeld(error: unknown): boolean {
  return process.platform === "win32" && ["EPERM", "EACCES", "EBUSY"].includes(codeOf(error) ?? "");
}
