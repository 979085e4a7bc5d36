import { readdir, rm, stat, statfs } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { MEGABYTE } from "../../lib/files.ts";
import { GeogleanError, messageOf } from "../../model/errors.ts";
import type { Database } from "../db/database.ts";
import { readBacklog } from "../runs/backlog.ts";
import { keepBackup } from "./write-backup.ts";

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
const MAX_KEPT = 3;
const MAX_TOTAL_BYTES = 2048 * MEGABYTE;

/** Nobody else backs up an embedded database, so its server does. Gives the function that stops it. */
export function startDailyBackups(
  db: Database,
  dataFolder: string,
  log: (message: string, error: unknown) => void,
): () => Promise<void> {
  const stopping = new AbortController();
  const { signal } = stopping;
  async function loop(): Promise<void> {
    while (!signal.aborted) {
      await backUpIfDue(db, dataFolder, signal).catch((error) => {
        if (!signal.aborted) log(`The daily backup was not made. ${messageOf(error)}`, error);
      });
      await sleep(HOUR_MS, undefined, { signal }).catch(() => {});
    }
  }
  const looping = loop();
  return () => {
    stopping.abort();
    return looping;
  };
}

/** An old backup goes only once a new one is whole, and the newest stays whatever its size. */
export async function backUpIfDue(db: Database, dataFolder: string, signal?: AbortSignal): Promise<void> {
  const [newest] = (await dailyFiles(dataFolder)).filter(({ isWhole }) => isWhole);
  if (newest && Math.abs(Date.now() - newest.madeAt) < DAY_MS) return;
  const { bavail, bsize } = await statfs(dataFolder);
  if (bavail * bsize < (await readBacklog(db)).databaseBytes * 2) {
    throw new GeogleanError("It could fill the disk. Free some space.");
  }
  await keepBackup(db, dataFolder, "daily", { withImagery: false, signal });
  let [count, totalBytes] = [0, 0];
  for (const { path, bytes, isWhole } of await dailyFiles(dataFolder)) {
    if (isWhole) [count, totalBytes] = [count + 1, totalBytes + bytes];
    if (!isWhole || count > MAX_KEPT || (count > 1 && totalBytes > MAX_TOTAL_BYTES)) await rm(path);
  }
}

/** Newest first, with any part that a killed server left. */
async function dailyFiles(
  dataFolder: string,
): Promise<{ path: string; bytes: number; madeAt: number; isWhole: boolean }[]> {
  const folder = join(dataFolder, "backups");
  const names = (await readdir(folder).catch(() => [])).filter((name) =>
    /^daily-\d.*Z\.tar\.gz(.*\.part)?$/.test(name),
  );
  const files = names.map(async (name) => {
    const { size, mtimeMs } = await stat(join(folder, name));
    return { path: join(folder, name), bytes: size, madeAt: mtimeMs, isWhole: !name.endsWith(".part") };
  });
  return (await Promise.all(files)).sort((a, b) => b.madeAt - a.madeAt);
}
