import Postgrator from "postgrator";
import { packageFile } from "../../lib/files.ts";
import { newerDatabase, type Sql } from "./database.ts";

// Any number will do, so long as every geoglean process takes the same one.
const MIGRATION_LOCK = 4326;
const DROP_OLD_JOBS = "drop schema if exists pgboss cascade;";

/** Brings the schema up to date, or up to a version. Given a transaction, it does so wholly or not at all. */
export async function migrate(tx: Sql, version?: number): Promise<void> {
  await tx.query("select pg_advisory_xact_lock($1)", [MIGRATION_LOCK]);
  // Migration 014 drops the jobs of the first release. In a database that never had it, that schema is somebody else's.
  const sparing: Sql = { ...tx, script: (text) => tx.script(text.replace(DROP_OLD_JOBS, "")) };
  await migrator((await schemaVersion(tx)) ? tx : sparing).migrate(String(version ?? "max"));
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
