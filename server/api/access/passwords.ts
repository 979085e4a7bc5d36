import { hash, verify } from "@node-rs/argon2";
import { z } from "zod";
import { type Account, MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from "../../model/account.ts";
import { credentialsOf } from "../../store/access/accounts.ts";
import type { Sql } from "../../store/db/database.ts";

export const givenPassword = z.string().max(MAX_PASSWORD_LENGTH);
export const newPassword = givenPassword.min(
  MIN_PASSWORD_LENGTH,
  `must have at least ${MIN_PASSWORD_LENGTH} characters`,
);

/** Argon2id. Keyboards differ in how they compose an accent, so the text is normalised first. */
export function hashPassword(password: string): Promise<string> {
  return hash(password.normalize("NFKC"));
}

/** The account, if this is its password. An unknown name takes as long as a known one. */
export async function checkPassword(sql: Sql, name: string, password: string): Promise<Account | undefined> {
  const found = await credentialsOf(sql, name);
  if (!found) return hashPassword(password).then(() => undefined);
  const { hash: stored, ...account } = found;
  return (await verify(stored, password.normalize("NFKC"))) ? account : undefined;
}
