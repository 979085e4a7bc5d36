import type { Link } from "../../model/analysis/listing.ts";
import { asJson, type Sql } from "../db/database.ts";
import { isoSql } from "./listings.ts";

/** Oldest first: those made by a moment, those up to an id, or those that name any of some features. */
export function listLinks(sql: Sql, which: { asOf?: Date; upTo?: number; features?: string[] }): Promise<Link[]> {
  return sql.query(
    `select features, same, decided_by as "decidedBy", ${isoSql("decided_at")} as "decidedAt" from links
     where ($1::timestamptz is null or decided_at <= $1) and ($2::text[] is null or features && $2)
       and id <= coalesce($3, id) order by id`,
    [which.asOf ?? null, which.features ?? null, which.upTo ?? null],
  );
}

export async function latestLink(sql: Sql, asOf?: Date): Promise<{ id: number; at: Date } | undefined> {
  const [link] = await sql.query<{ id: number; at: Date }>(
    "select id, decided_at as at from links where decided_at <= coalesce($1::timestamptz, 'infinity') order by id desc limit 1",
    [asOf ?? null],
  );
  return link;
}

export async function addLinks(sql: Sql, links: Omit<Link, "decidedAt">[]): Promise<void> {
  await sql.query(
    `insert into links (features, same, decided_by)
     select * from json_to_recordset($1) as (features text[], same boolean, "decidedBy" text)`,
    [asJson(links)],
  );
}
