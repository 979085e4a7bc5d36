import { mkdir, readdir, readFile, rm, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import type { OpenOptions } from "../../document/read-document.ts";
import { writeUserFile } from "../../lib/files.ts";
import { messageOf } from "../../model/errors.ts";
import { say } from "./say.ts";

const MAX_KEPT = 100;

/** What OCR read, in the user's own cache folder, so that `learn` and then `extract` read a scan once. */
export function keptScans(): NonNullable<OpenOptions["kept"]> {
  const caches = process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || join(homedir(), ".cache");
  const folder = join(caches, "geoglean", "scans");
  return {
    get: (key) =>
      readFile(join(folder, `${key}.json`), "utf8")
        .then(JSON.parse)
        .catch(() => undefined),
    async set(key, reading): Promise<void> {
      if (reading.format !== "pdf" || !reading.sheets.some(({ scan }) => scan)) return;
      try {
        await mkdir(folder, { recursive: true, mode: 0o700 });
        writeUserFile(join(folder, `${key}.json`), JSON.stringify(reading));
        await dropOldest(folder);
      } catch (error) {
        say(`The scan's text was not kept for next time: ${messageOf(error)}`);
      }
    },
  };
}

async function dropOldest(folder: string): Promise<void> {
  const paths = (await readdir(folder)).map((name) => join(folder, name));
  const files = await Promise.all(paths.map(async (path) => ({ path, time: (await stat(path)).mtimeMs })));
  for (const { path } of files.sort((a, b) => b.time - a.time).slice(MAX_KEPT)) await rm(path, { force: true });
}
