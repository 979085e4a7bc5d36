import { asJson, type Sql } from "../db/database.ts";

export interface StoredSession {
  idHash: string;
  accountId: number;
  data: object;
  expiresAt: Date;
}

export async function readCookieKey(sql: Sql): Promise<string[]> {
  return (await sql.query<{ key: string }>("select key from cookie_key")).map((row) => row.key);
}

export async function readSession<Data>(sql: Sql, idHash: string): Promise<Data | undefined> {
  const query = "select data from sessions where id_hash = $1 and expires_at > now()";
  return (await sql.query<{ data: Data }>(query, [idHash]))[0]?.data;
}

export async function writeSession(sql: Sql, { idHash, accountId, data, expiresAt }: StoredSession): Promise<void> {
  await sql.query("delete from sessions where expires_at <= now()");
  const values = [idHash, accountId, asJson(data), expiresAt];
  await sql.query("insert into sessions values ($1, $2, $3, $4) on conflict do nothing", values);
}

export async function deleteSession(sql: Sql, idHash: string): Promise<void> {
  await sql.query("delete from sessions where id_hash = $1", [idHash]);
}
