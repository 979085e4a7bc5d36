import { existsSync } from "node:fs";
import { cp, rename, rm } from "node:fs/promises";
import { packageFile } from "../../server/lib/files.ts";
import { embeddedFolder } from "../../server/store/db/embedded/folder.ts";
import { openDatabase } from "../../server/store/db/open.ts";
import { folderWith } from "./folder.ts";
import { has } from "./needs.ts";
import { databaseForTests, schemaDigest } from "./postgres.ts";

/** Use as `test.skipIf(!hasPostgres)`. */
export const hasPostgres = has(
  "a PostgreSQL server",
  process.env.TEST_DATABASE_URL,
  "Set TEST_DATABASE_URL to a superuser's URL on one that has PostGIS.",
);

/** For `describe.each`: both databases, each with whether it must be skipped. */
export const DATABASES = [
  { kind: "embedded", skip: false },
  { kind: "postgres", skip: !hasPostgres },
];

/** For tests that are not about the driver: the quicker of those there are. */
export const ANY_DATABASE = hasPostgres ? "postgres" : "embedded";

/** The environment that points geoglean at a new, empty database of this kind. */
export async function emptyDatabase(kind) {
  const env = { GEOGLEAN_DATA: folderWith() };
  if (kind === "embedded") return env;
  return { ...env, DATABASE_URL: await databaseForTests() };
}

/** The same, but with its tables made: a copy is several times quicker than the migrations. */
export async function migratedDatabase(kind) {
  const env = { GEOGLEAN_DATA: folderWith() };
  if (kind === "postgres") return { ...env, DATABASE_URL: await databaseForTests({ migrated: true }) };
  const template = packageFile(`node_modules/.cache/geoglean-database-${schemaDigest()}`);
  if (!existsSync(template)) {
    const made = `${template}-${process.pid}`;
    await (await openDatabase(made)).close();
    // Another test file may have made it meanwhile.
    await rename(made, template).catch(() => rm(made, { recursive: true }));
  }
  await cp(embeddedFolder(template), embeddedFolder(env.GEOGLEAN_DATA), { recursive: true });
  return env;
}
