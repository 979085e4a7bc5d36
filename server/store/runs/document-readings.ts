import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import type { Sql } from "../db/database.ts";

/** Longer than a page is kept for teaching. */
const KEEP_UNUSED_DAYS = 8;

export async function findReading<Reading>(sql: Sql, hash: string, reader: string): Promise<Reading | undefined> {
  const [row] = await sql.query<{ gzipped: Uint8Array }>(
    "select gzipped from document_readings where hash = $1 and reader = $2",
    [hash, reader],
  );
  return row && JSON.parse(String(await promisify(gunzip)(row.gzipped)));
}

/** It takes the place of any other reader's. */
export async function keepReading(sql: Sql, hash: string, reader: string, reading: unknown): Promise<void> {
  await sql.query(
    `insert into document_readings (hash, reader, gzipped) values ($1, $2, $3)
     on conflict (hash) do update set reader = $2, gzipped = $3, read_at = now()`,
    [hash, reader, await promisify(gzip)(JSON.stringify(reading))],
  );
}

export async function dropUnusedReadings(sql: Sql): Promise<void> {
  await sql.query(
    `delete from document_readings d where read_at < now() - make_interval(days => $1)
       and not exists (select from sources s join saved_pages p on p.source_id = s.id and p.hash = d.hash)`,
    [KEEP_UNUSED_DAYS],
  );
}
