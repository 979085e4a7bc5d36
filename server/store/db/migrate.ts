import Postgrator from "postgrator";
import { packageFile } from "../../lib/files.ts";
import { codeOf, GeogleanError, messageOf } from "../../model/errors.ts";
import { newerDatabase, type Sql } from "./database.ts";

// Any number will do, so long as every geoglean process takes the same one.
const MIGRATION_LOCK = 4326;
// SQLSTATEs: the extension is not installed (two, by version), or this user may not create it.
const NO_POSTGIS = ["0A000", "58P01", "42501"];

/** Brings the schema up to date, or up to a version. Given a transaction, it does so wholly or not at all. */
export async function migrate(tx: Sql, version?: number): Promise<void> {
  await tx.query("select pg_advisory_xact_lock($1)", [MIGRATION_LOCK]);
  await schemaVersion(tx);
  await migrator(tx)
    .migrate(String(version ?? "max"))
    .catch((error) => {
      if (!NO_POSTGIS.includes(codeOf(error) ?? "")) throw error;
      throw new GeogleanError(
        `Cannot set up the database: ${messageOf(error)}. Install PostGIS, have an administrator run "create extension postgis" in it, and let this user create tables.`,
      );
    });
}

/** The last migration that the database has had, or 0. It refuses one that this release does not know. */
export async function schemaVersion(sql: Sql): Promise<number> {
  const version = await migrator(sql).getDatabaseVersion();
  if (version <= (await latestVersion())) return version;
  throw newerDatabase();
}

export async function latestVersion(): Promise<number> {
  return Math.max(...(await migrator().getMigrations()).map(({ version }) => version));
}

/**
 * What the migrations make, by kind: `table`, `function` and so on. A town may keep tables of its own in the same
 * database, and this is how ours are told from them.
 */
export async function declaredObjects(): Promise<{ kind: string; name: string }[]> {
  const text = (await migrator().getMigrations()).map((migration) => migration.getSql()).join("\n");
  const made =
    /^create (?:or replace |unlogged )?(table|view|function|schema|sequence|type) (?:if not exists )?(\w+)/gm;
  return [...text.matchAll(made)].map(([, kind = "", name = ""]) => ({ kind, name }));
}

function migrator(sql?: Sql): Postgrator {
  return new Postgrator({
    driver: "pg",
    // A glob, so the characters that a folder's name may share with one are escaped.
    migrationPattern: `${packageFile("sql")
      .replaceAll("\\", "/")
      .replace(/[*?[(]/g, "[$&]")}/*.sql`,
    schemaTable: "schema_version",
    newline: "LF",
    execQuery: async (text) => ({ rows: (await sql?.script(text)) ?? [] }),
  });
}
