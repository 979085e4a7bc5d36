import { faultIn } from "../../lib/validate.ts";
import type { ReadToken } from "../../model/account.ts";
import { NotFoundError } from "../../model/errors.ts";
import { asJson, type Sql } from "../db/database.ts";

const TOKEN = `name, layers, fields, created_by as "createdBy", created_at as "createdAt", last_used_at as "lastUsedAt"`;
// A map asks for many tiles at once, and each need not write.
const USE_PRECISION_MS = 60_000;

export function listTokens(sql: Sql): Promise<ReadToken[]> {
  return sql.query(`select ${TOKEN} from read_tokens order by lower(name)`);
}

export async function addToken(
  sql: Sql,
  hash: string,
  { name, layers, fields, createdBy }: Pick<ReadToken, "name" | "layers" | "fields" | "createdBy">,
): Promise<ReadToken> {
  const [added] = await sql.query<ReadToken>(
    `insert into read_tokens (name, token_hash, layers, created_by, fields) values ($1, $2, $3, $4, $5)
     on conflict do nothing returning ${TOKEN}`,
    [name, hash, layers && asJson(layers), createdBy, asJson(fields)],
  );
  if (!added) throw faultIn("name", `There is already a token named ${name}. Revoke it, or choose another name.`);
  return added;
}

export async function setTokenFields(sql: Sql, name: string, fields: ReadToken["fields"]): Promise<void> {
  await sql.query("update read_tokens set fields = $2 where name = $1", [name, asJson(fields)]);
}

/** Finds a token, and notes that it was used. */
export async function presentToken(sql: Sql, hash: string): Promise<ReadToken | undefined> {
  const [token] = await sql.query<ReadToken>(`select ${TOKEN} from read_tokens where token_hash = $1`, [hash]);
  if (token && Date.now() - Number(token.lastUsedAt) > USE_PRECISION_MS) {
    // Reading must go on when the disk is full.
    await sql.query("update read_tokens set last_used_at = now() where token_hash = $1", [hash]).catch(() => {});
  }
  return token;
}

export async function revokeToken(sql: Sql, name: string): Promise<void> {
  const revoked = await sql.query("delete from read_tokens where lower(name) = lower($1) returning 1", [name]);
  if (!revoked.length)
    throw new NotFoundError(`There is no token named "${name}". \`geoglean token list\` names them.`);
}
