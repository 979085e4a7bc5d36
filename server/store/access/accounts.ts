import { faultIn } from "../../lib/validate.ts";
import type { Account, Role } from "../../model/account.ts";
import { NotFoundError, UsageError } from "../../model/errors.ts";
import type { Database, Sql } from "../db/database.ts";

const ACCOUNT = `id, name, role, created_at as "createdAt"`;

export function listAccounts(sql: Sql): Promise<Account[]> {
  return sql.query(`select ${ACCOUNT} from accounts order by lower(name)`);
}

export async function hasAccounts(sql: Sql): Promise<boolean> {
  return (await sql.query("select 1 from accounts limit 1")).length > 0;
}

export async function accountById(sql: Sql, id: number): Promise<Account | undefined> {
  return (await sql.query<Account>(`select ${ACCOUNT} from accounts where id = $1`, [id]))[0];
}

export async function credentialsOf(sql: Sql, name: string): Promise<(Account & { hash: string }) | undefined> {
  const query = `select ${ACCOUNT}, password_hash as hash from accounts where lower(name) = lower($1)`;
  return (await sql.query<Account & { hash: string }>(query, [name]))[0];
}

/** Without a role, the first account is an admin and any other a viewer. */
export function addAccount(db: Database, name: string, hash: string, role?: Role): Promise<Account> {
  return keepingAnAdmin(db, async (tx) => {
    const [added] = await tx.query<Account>(
      `insert into accounts (name, role, password_hash) values ($1, $2, $3) on conflict do nothing returning ${ACCOUNT}`,
      [name, role ?? ((await hasAccounts(tx)) ? "viewer" : "admin"), hash],
    );
    if (!added) throw faultIn("name", `There is already an account named ${name}. Choose another name.`);
    return added;
  });
}

export function setRole(db: Database, name: string, role: Role): Promise<Account> {
  return keepingAnAdmin(db, (tx) => change(tx, "update accounts set role = $2", name, role));
}

/** It also signs the account out everywhere. */
export function setPassword(db: Database, name: string, hash: string): Promise<Account> {
  return db.transaction(async (tx) => {
    const account = await change(tx, "update accounts set password_hash = $2", name, hash);
    await tx.query("delete from sessions where account_id = $1", [account.id]);
    return account;
  });
}

export function removeAccount(db: Database, name: string): Promise<Account> {
  return keepingAnAdmin(db, (tx) => change(tx, "delete from accounts", name));
}

async function change(sql: Sql, statement: string, name: string, ...values: string[]): Promise<Account> {
  const query = `${statement} where lower(name) = lower($1) returning ${ACCOUNT}`;
  const [account] = await sql.query<Account>(query, [name, ...values]);
  if (!account) throw new NotFoundError(`There is no account named "${name}". \`geoglean user list\` names them.`);
  return account;
}

/** A server that has had an account can thus never fall back to having none, and being open to its machine. */
function keepingAnAdmin(db: Database, work: (tx: Sql) => Promise<Account>): Promise<Account> {
  return db.transaction(async (tx) => {
    await tx.script("lock table accounts in share row exclusive mode");
    const account = await work(tx);
    if ((await tx.query("select 1 from accounts where role = 'admin'")).length) return account;
    throw new UsageError("That would leave no admin. Give an account the role admin first.");
  });
}
