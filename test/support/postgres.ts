import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { digest } from "../../server/lib/digest.ts";
import { packageFile } from "../../server/lib/files.ts";
import { JOB_SCHEMA_VERSION } from "../../server/store/db/job-schema.ts";
import { openDatabase } from "../../server/store/db/open.ts";

/** Makes an empty database on the server that `TEST_DATABASE_URL` names, and gives its URL and a way to drop it. */
export async function createDatabase(serverUrl = process.env.TEST_DATABASE_URL, template = "template1") {
  const name = `geoglean_test_${randomUUID().replaceAll("-", "")}`;
  await runSql(serverUrl, `create database ${name} template ${template}`);
  const url = Object.assign(new URL(serverUrl), { pathname: name }).href;
  return { name, url, drop: () => runSql(serverUrl, `drop database ${name} with (force)`) };
}

/** Changes with the schema, so that a copy of a migrated database is never stale. */
export function schemaDigest() {
  const folder = packageFile("sql");
  return digest(JOB_SCHEMA_VERSION, ...readdirSync(folder).map((file) => readFileSync(join(folder, file), "utf8")));
}

/** The name of a migrated database to copy. It is made once a day, and those of other days are dropped. */
async function migratedTemplate(serverUrl = process.env.TEST_DATABASE_URL) {
  const today = `geoglean_template_${Math.floor(Date.now() / 86_400_000)}_`;
  const name = today + schemaDigest();
  const found = await runSql(serverUrl, "select datname from pg_database where datname like 'geoglean_template_%'");
  if (found.some(({ datname }) => datname === name)) return name;
  for (const { datname } of found.filter(({ datname }) => !datname.startsWith(today))) {
    await runSql(serverUrl, `drop database if exists ${datname}`);
  }
  const made = await createDatabase(serverUrl);
  await (await openDatabase(join(tmpdir(), made.name), made.url)).close();
  // Another test file may have made it meanwhile.
  await runSql(serverUrl, `alter database ${made.name} rename to ${name}`).catch(made.drop);
  return name;
}

const created = [];

/** The URL of a database with no data, which lasts for the test file. */
export async function databaseForTests({ migrated = false } = {}) {
  const database = await createDatabase(undefined, migrated ? await migratedTemplate() : undefined);
  created.push(database);
  return database.url;
}

export async function dropDatabases() {
  for (const database of created.splice(0)) await database.drop();
}

export async function runSql(url, text) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text)).rows;
  } finally {
    await client.end();
  }
}
