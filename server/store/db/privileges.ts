import { codeOf, GeogleanError, messageOf } from "../../model/errors.ts";
import type { Sql } from "./database.ts";

// SQLSTATEs: the extension is not installed (two, by version), no privilege, no schema to create in, no such type,
// and a table that is there but hidden from this role.
const REFUSED = ["0A000", "58P01", "42501", "3F000", "42704", "42P07"];
const SCHEMA_EXISTS = "42P06";

/** What an administrator must run before this role can make, use and upgrade geoglean's tables. */
export async function missingGrants(sql: Sql): Promise<string[]> {
  const rows = await sql.query<{ statement: string }>(
    `with postgis as (select extnamespace as schema from pg_extension where extname = 'postgis'),
     -- The path ends in PostGIS's schema, which is no place for tables unless it is the usual one.
     home as (select coalesce((select current_schema() where current_schema() in ('public', current_user)
       or current_schema() not in (select nspname from pg_namespace, postgis where oid = schema)), 'public') as name),
     ours as (select relowner as owner from pg_class c where relname = 'schema_version' and pg_table_is_visible(c.oid))
     select statement from home, lateral (values
       (not exists (select from postgis) and current_setting('is_superuser') = 'off', 'create extension postgis'),
       (not (select has_schema_privilege(schema, 'usage') from postgis),
         format('grant usage on schema %s to %I', (select schema::regnamespace from postgis), current_user)),
       (not has_database_privilege(current_database(), 'create'),
         format('grant create on database %I to %I', current_database(), current_user)),
       (not has_database_privilege(current_database(), 'temporary'),
         format('grant temporary on database %I to %I', current_database(), current_user)),
       (to_regnamespace(quote_ident(name)) is null, format('create schema %I authorization %I', name, current_user)),
       ((select not (has_schema_privilege(oid, 'create') and has_schema_privilege(oid, 'usage')) from pg_namespace where nspname = name),
         format('grant usage, create on schema %I to %I', name, current_user)),
       (not (select pg_has_role(owner, 'usage') from ours),
         format('grant %s to %I', (select owner::regrole from ours), current_user))
     ) needs (is_missing, statement) where is_missing`,
  );
  return rows.map(({ statement }) => statement);
}

export function askFor(grants: string[]): string {
  return `Have an administrator run this in the database: ${grants.join("; ")};`;
}

/** The error to report when the tables could not be made. Call it once the failed transaction has ended. */
export async function explainRefusal(sql: Sql, error: unknown): Promise<unknown> {
  const failing = (cure: string): Error =>
    new GeogleanError(`Cannot set up the database: ${messageOf(error)}. ${cure}`);
  if (codeOf(error) === SCHEMA_EXISTS)
    return failing("geoglean makes that schema itself. Drop it if it is empty, or give geoglean another database.");
  if (!REFUSED.includes(codeOf(error) ?? "")) return error;
  const available = await sql.query("select from pg_available_extensions where name = 'postgis'");
  if (!available.length) return failing("Install PostGIS on the database's server.");
  const grants = await missingGrants(sql);
  return grants.length ? failing(askFor(grants)) : error;
}
