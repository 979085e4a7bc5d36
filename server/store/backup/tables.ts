import pg from "pg";
import type { Sql } from "../db/database.ts";
import { declaredObjects } from "../db/migrate.ts";

export interface Table {
  name: string;
  columns: { name: string; type: string }[];
}

/** These belong to the running processes and to their server, not to the town. Only older schemas have `leases`. */
export const TRANSIENT = ["leases", "sessions"];
const LEFT_OUT = [...TRANSIENT, "cookie_key"];

export const quoted: (name: string) => string = pg.escapeIdentifier;

/** The tables that a backup holds. One that a new migration makes is among them with no more said. */
export async function savedTables(sql: Sql): Promise<Table[]> {
  const names = (await declared("table")).filter((name) => !LEFT_OUT.includes(name));
  return sql.query(
    `select relname::text as name,
       json_agg(json_build_object('name', attname, 'type', format_type(atttypid, atttypmod)) order by attnum) as columns
     from pg_class c join pg_attribute on attrelid = c.oid and attnum > 0 and not attisdropped and attgenerated = ''
     where relkind = 'r' and relname = any($1::text[]) and pg_table_is_visible(c.oid) group by relname order by relname`,
    [names],
  );
}

/** The last value of each of our sequences, or null for one that has given none. */
export async function readSequences(sql: Sql): Promise<{ name: string; value: string | null }[]> {
  return sql.query(
    `select relname::text as name, pg_sequence_last_value(s.oid)::text as value from pg_class s
     where relkind = 'S' and pg_table_is_visible(s.oid) and (relname = any($1::text[]) or s.oid in (
       select objid from pg_depend where refobjid in (select to_regclass(name) from unnest($2::text[]) name)))`,
    [await declared("sequence"), await declared("table")],
  );
}

async function declared(wanted: string): Promise<string[]> {
  return (await declaredObjects()).filter(({ kind }) => kind === wanted).map(({ name }) => name);
}
