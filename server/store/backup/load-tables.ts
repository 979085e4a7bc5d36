import type { Sql } from "../db/database.ts";
import { declaredObjects, migrate, schemaVersion } from "../db/migrate.ts";
import type { Manifest } from "./format.ts";
import { quoted, readSequences, savedTables, type Table, TRANSIENT } from "./tables.ts";

export interface Loading {
  tables: Table[];
  /** Takes one part of a table, and gives its number of rows. */
  insert(table: Table, rows: string): Promise<number>;
  /** Checks the keys, sets the sequences, and migrates the data to this release's schema. */
  finish(): Promise<void>;
}

/** Empties the database and gives it the backup's schema, ready for rows in any order. `tx` must be a transaction. */
export async function startLoading(tx: Sql, manifest: Manifest): Promise<Loading> {
  // Where the schema is the same, the town's grants and its own views are kept.
  if ((await schemaVersion(tx)) !== manifest.schema) await dropSchema(tx);
  await migrate(tx, manifest.schema);
  const tables = await savedTables(tx);
  const names = tables.map(({ name }) => quoted(name));
  // Tables refer to each other in circles, and only a superuser may switch the checks off.
  const keys = await tx.query<{ table: string; name: string; definition: string }>(
    `select conrelid::regclass::text as table, conname::text as name, pg_get_constraintdef(oid) as definition
     from pg_constraint where contype = 'f' and confrelid = any($1::text[]::regclass[])`,
    [names],
  );
  const transient = await tx.query<{ name: string }>(
    "select name from unnest($1::text[]) name where to_regclass(name) is not null",
    [TRANSIENT],
  );
  await runAll(tx, [
    ...keys.map(({ table, name }) => `alter table ${table} drop constraint ${quoted(name)}`),
    ...names.map((name) => `alter table ${name} disable trigger user`),
    `truncate ${[...names, ...transient.map(({ name }) => name)]} restart identity`,
  ]);
  return {
    tables,
    insert: (table, rows) => insertRows(tx, table, rows),
    async finish(): Promise<void> {
      await runAll(tx, [
        ...names.map((name) => `analyze ${name}`),
        ...keys.map(
          ({ table, name, definition }) => `alter table ${table} add constraint ${quoted(name)} ${definition}`,
        ),
        ...names.map((name) => `alter table ${name} enable trigger user`),
      ]);
      for (const { name } of await readSequences(tx)) {
        const value = manifest.sequences[name];
        // Once restarted, a sequence is part of the transaction, and `setval` is undone with it.
        await tx.script(`alter sequence ${quoted(name)} restart`);
        if (value) await tx.query("select setval($1::text::regclass, $2::text::bigint)", [quoted(name), value]);
      }
      await migrate(tx);
    },
  };
}

export async function holdsData(sql: Sql): Promise<boolean> {
  for (const { name } of await savedTables(sql)) {
    if ((await sql.query(`select 1 from ${quoted(name)} limit 1`)).length) return true;
  }
  return false;
}

async function dropSchema(tx: Sql): Promise<void> {
  if (!(await schemaVersion(tx))) return;
  const drops = (await declaredObjects()).map(({ kind, name }) => `drop ${kind} if exists ${quoted(name)} cascade`);
  await runAll(tx, [...drops, "drop table schema_version"]);
}

async function insertRows(tx: Sql, { name, columns }: Table, rows: string): Promise<number> {
  const [inserted] = await tx.query<{ count: number }>(
    `with inserted as (
       insert into ${quoted(name)} (${columns.map((column) => quoted(column.name))}) overriding system value
       select ${columns.map(({ type }, index) => `(cells ->> ${index})::${type}`)}
       from jsonb_array_elements($1::text::jsonb) cells returning 1)
     select count(*)::int from inserted`,
    [rows],
  );
  return inserted?.count ?? 0;
}

async function runAll(tx: Sql, statements: string[]): Promise<void> {
  for (const statement of statements) await tx.script(statement);
}
