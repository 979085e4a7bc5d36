import type { AuditEntry } from "../../model/account.ts";
import { asJson, type Sql } from "../db/database.ts";

export async function appendAudit(sql: Sql, entry: Omit<AuditEntry, "id" | "at">): Promise<void> {
  await sql.query(
    `insert into audit_log (actor, address, action, path, details)
     select actor, address, action, path, details from json_populate_record(null::audit_log, $1)`,
    [asJson(entry)],
  );
}

/** Newest first. */
export function listAudit(sql: Sql, page: { limit: number; before?: number; q?: string }): Promise<AuditEntry[]> {
  return sql.query(
    `select * from audit_log
     where ($2::int is null or id < $2) and strpos(lower(concat_ws(' ', actor, action, path, details)), lower($3)) > 0
     order by id desc limit $1`,
    [page.limit, page.before ?? null, page.q ?? ""],
  );
}
