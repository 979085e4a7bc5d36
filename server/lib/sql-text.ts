import { createRequire } from "node:module";
import type * as Pg from "pg";

/** PostgreSQL cuts longer names short. */
export const MAX_SQL_NAME_BYTES = 63;

/** The driver's own escaping, without the driver, which commands that open no database should not wait for. */
const pg: Pick<typeof Pg, "escapeIdentifier" | "escapeLiteral"> = createRequire(import.meta.url)("pg/lib/utils.js");

export const sqlName: (name: string) => string = pg.escapeIdentifier;

/** PostgreSQL's text cannot hold U+0000. */
export function sqlLiteral(value: string | number | undefined): string {
  return typeof value === "string" ? pg.escapeLiteral(value.replaceAll("\0", "")).trim() : String(value ?? "null");
}
