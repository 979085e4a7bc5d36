import { gunzipSync, gzipSync } from "node:zlib";
import { NotFoundError } from "../../model/errors.ts";
import type { Sql } from "../db/database.ts";

const KEEP_DAYS = 7;

export interface TeachingPage {
  url: string;
  link: string;
  contentType: string;
  bytes: Buffer;
}

export async function keepTeachingPage(sql: Sql, id: string, page: TeachingPage): Promise<void> {
  await sql.query("delete from teaching_pages where opened_at < now() - make_interval(days => $1)", [KEEP_DAYS]);
  await sql.query(
    `insert into teaching_pages (id, url, link, content_type, gzipped) values ($1, $2, $3, $4, $5)
     on conflict (id) do update set opened_at = now()`,
    [id, page.url, page.link, page.contentType, gzipSync(page.bytes)],
  );
}

export async function readTeachingPage(sql: Sql, id: string): Promise<TeachingPage> {
  const [row] = await sql.query<Omit<TeachingPage, "bytes"> & { gzipped: Uint8Array }>(
    'select url, link, content_type as "contentType", gzipped from teaching_pages where id = $1',
    [id],
  );
  if (!row)
    throw new NotFoundError(`A page is kept for teaching for ${KEEP_DAYS} days, and this one is gone. Open it again.`);
  return { url: row.url, link: row.link, contentType: row.contentType, bytes: gunzipSync(row.gzipped) };
}
