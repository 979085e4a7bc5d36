import { existsSync } from "node:fs";
import type { Database } from "./database.ts";
import { installJobSchema, JOB_SCHEMA } from "./job-schema.ts";
import { latestVersion, migrate, schemaVersion } from "./migrate.ts";
import { ownFolder } from "./own-folder.ts";
import { explainRefusal } from "./privileges.ts";

/** Connects, and brings the schema up to date. Nobody else backs up an embedded database, so it is saved first. */
export async function openDatabase(dataFolder: string, url?: string, log?: (text: string) => void): Promise<Database> {
  const db = await connectDatabase(dataFolder, url);
  try {
    const version = await schemaVersion(db);
    if (db.kind === "embedded" && version > 0 && version < (await latestVersion())) {
      const { keepBackup } = await import("../backup/write-backup.ts");
      const file = await keepBackup(db, dataFolder, "before-upgrade");
      log?.(`Upgrading the database. As it was, it is in ${file}.`);
    }
    await db.transaction((tx) => migrate(tx).then(() => installJobSchema(tx)));
    await (await import("../layers/typed-values.ts")).retypeStoredValues(db, log ?? (() => {}));
    // The folder has one owner, so whoever held these jobs is dead.
    if (db.kind === "embedded") await db.query(`delete from ${JOB_SCHEMA}.job`);
    return db;
  } catch (error) {
    throw await explainRefusal(db, error).finally(() => db.close());
  }
}

/** PostgreSQL where there is a URL, and otherwise the embedded database in the data folder. It changes no table. */
async function connectDatabase(dataFolder: string, url?: string): Promise<Database> {
  if (existsSync(dataFolder)) ownFolder(dataFolder);
  return url
    ? (await import("./postgres.ts")).connectPostgres(url)
    : (await import("./embedded/open.ts")).openEmbedded(dataFolder);
}

/** Lends a connection to a database as it stands. */
export async function withDatabase<T>(
  dataFolder: string,
  url: string | undefined,
  work: (db: Database) => Promise<T>,
): Promise<T> {
  const db = await connectDatabase(dataFolder, url);
  return work(db)
    .catch(async (error) => Promise.reject(await explainRefusal(db, error)))
    .finally(() => db.close());
}
