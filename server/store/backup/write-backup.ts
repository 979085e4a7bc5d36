import { existsSync } from "node:fs";
import { mkdir, opendir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { PassThrough, pipeline, type Readable } from "node:stream";
import { createGzip } from "node:zlib";
import { pack } from "tar-stream";
import { fileError, saveWhole } from "../../lib/files.ts";
import { codeOf, UnavailableError } from "../../model/errors.ts";
import type { Database } from "../db/database.ts";
import { dumpTables } from "./dump-tables.ts";
import { IMAGERY, NO_IMAGERY, ROW_COUNTS } from "./format.ts";

// Pages and tiles are compressed already, so a higher level costs much and saves little.
const GZIP_LEVEL = 3;

interface Extent {
  withImagery?: boolean;
  signal?: AbortSignal;
}

/** A backup's bytes, made as fast as they are read. A fault fails the stream. */
export function writeBackup(db: Database, dataFolder: string, { withImagery = true, signal }: Extent = {}): Readable {
  const tar = pack();
  const output = new PassThrough({ signal });
  pipeline(tar as unknown as Readable, createGzip({ level: GZIP_LEVEL }), output, () => {});
  const save = (name: string, content: string | Buffer): Promise<void> =>
    new Promise((resolve, reject) => {
      tar.entry({ name, mode: 0o600 }, content, (error) => (error ? reject(error) : resolve())).on("error", reject);
    });

  async function fill(): Promise<void> {
    const counts = await dumpTables(db, save);
    if (!withImagery) await save(NO_IMAGERY, "");
    else
      for await (const name of filesUnder(dataFolder, IMAGERY))
        await save(name, await readFile(join(dataFolder, name)));
    await save(ROW_COUNTS, JSON.stringify(counts));
    tar.finalize();
  }
  fill().catch((error) => {
    const changed = new UnavailableError("Imagery was removed or replaced during the backup. Back up again.");
    output.destroy(codeOf(error) === "ENOENT" ? changed : error);
  });
  return output;
}

/** Saves a backup in the data folder. Gives its path. */
export async function keepBackup(db: Database, dataFolder: string, occasion: string, extent?: Extent): Promise<string> {
  const file = join(dataFolder, "backups", `${occasion}-${new Date().toISOString().replace(/[:.]/g, "-")}.tar.gz`);
  try {
    await mkdir(join(dataFolder, "backups"), { recursive: true, mode: 0o700 });
    await saveWhole(writeBackup(db, dataFolder, extent), file, 0o600);
    return file;
  } catch (error) {
    throw fileError("write", file, error);
  }
}

async function* filesUnder(root: string, folder: string): AsyncGenerator<string> {
  if (folder === IMAGERY && !existsSync(join(root, folder))) return;
  for await (const entry of await opendir(join(root, folder))) {
    if (entry.isDirectory()) yield* filesUnder(root, `${folder}/${entry.name}`);
    else yield `${folder}/${entry.name}`;
  }
}
