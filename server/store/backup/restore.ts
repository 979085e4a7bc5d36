import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { fileError } from "../../lib/files.ts";
import { removeFolder, renameFolder } from "../../lib/held-files.ts";
import { codeOf, GeogleanError, messageOf, UsageError } from "../../model/errors.ts";
import { appendAudit } from "../access/audit-log.ts";
import type { Database, Sql } from "../db/database.ts";
import { schemaVersion } from "../db/migrate.ts";
import { withDatabase } from "../db/open.ts";
import { ownFolder } from "../db/own-folder.ts";
import { hasOtherProcesses } from "../db/upkeep.ts";
import { refreshLayerViews } from "../layers/layer-views.ts";
import { retypeStoredValues } from "../layers/typed-values.ts";
import { IMAGERY, type Manifest, NO_IMAGERY, ROW_COUNTS } from "./format.ts";
import { holdsData, startLoading } from "./load-tables.ts";
import { damaged, type OpenBackup, openBackup, parseJson } from "./read-backup.ts";
import { keepBackup } from "./write-backup.ts";

export interface Restoring {
  file: string;
  dataFolder: string;
  url?: string;
  /** Whether data that is there may be replaced. It is backed up first. */
  force?: boolean;
  log(message: string): void;
}

const IMAGERY_FILE = /^imagery(\/[\w-][\w.-]*)+$/;
// SQLSTATE classes: a value that its column cannot take, and a broken key.
const BAD_DATA = /^2[23]/;

/** Reads a backup into either database, wholly or not at all. */
export async function restore(job: Restoring): Promise<Manifest> {
  const { file, dataFolder, url, log } = job;
  const backup = await openBackup(file);
  const staging = join(dataFolder, "restoring");
  const work = async (db: Database): Promise<void> => {
    await makeWay(db, job);
    ownFolder(dataFolder);
    try {
      await removeFolder(staging);
      await mkdir(join(staging, IMAGERY), { recursive: true });
      const { hasImagery } = await db.transaction((tx) => load(tx, backup, file, staging));
      if (hasImagery) {
        await removeFolder(join(dataFolder, IMAGERY));
        await renameFolder(join(staging, IMAGERY), join(dataFolder, IMAGERY));
      }
    } catch (error) {
      if (error instanceof Error && "syscall" in error) throw fileError("write", dataFolder, error);
      throw BAD_DATA.test(codeOf(error) ?? "") ? damaged(file, messageOf(error)) : error;
    } finally {
      await removeFolder(staging);
    }
    await retypeStoredValues(db, log);
    await refreshLayerViews(db, log);
  };
  await withDatabase(dataFolder, url, work).finally(() => backup.entries.return(undefined));
  return backup.manifest;
}

async function makeWay(db: Database, { dataFolder, force, log }: Restoring): Promise<void> {
  if (await hasOtherProcesses(db)) {
    throw new GeogleanError("A geoglean server or worker is using this database. Stop them all, then restore.");
  }
  if (!(await schemaVersion(db)) || !(await holdsData(db))) return;
  if (!force) {
    throw new UsageError(
      "This database already holds data, and has not been touched. Restore into an empty one, or add --force to replace it.",
    );
  }
  log(`The data that is being replaced is kept in ${await keepBackup(db, dataFolder, "before-restore")}.`);
}

async function load(
  tx: Sql,
  { manifest, entries }: OpenBackup,
  file: string,
  staging: string,
): Promise<{ hasImagery: boolean }> {
  const { tables, insert, finish } = await startLoading(tx, manifest);
  const columns = Object.fromEntries(tables.map(({ name, columns }) => [name, columns.map((column) => column.name)]));
  if (!isDeepStrictEqual(columns, manifest.tables))
    throw damaged(file, "its tables are not those of its schema version");

  const counts = Object.fromEntries(tables.map(({ name }) => [name, 0]));
  let promised: unknown;
  let hasImagery = true;
  for await (const { name, bytes } of entries) {
    const table = tables.find((candidate) => name.startsWith(`tables/${candidate.name}/`));
    if (table) counts[table.name] = (counts[table.name] ?? 0) + (await insert(table, bytes.toString()));
    else if (name === ROW_COUNTS) promised = parseJson(bytes);
    else if (name === NO_IMAGERY) hasImagery = false;
    else if (IMAGERY_FILE.test(name)) await writeInto(join(staging, name), bytes);
    else throw damaged(file, `${name} does not belong in one`);
  }
  if (!isDeepStrictEqual(counts, promised)) throw damaged(file, "some of its rows are missing");
  await finish();
  const details = { madeAt: manifest.createdAt };
  await appendAudit(tx, { actor: "command line", address: "", action: "Restore a backup", path: "", details });
  return { hasImagery };
}

async function writeInto(path: string, bytes: Buffer): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, bytes);
}
