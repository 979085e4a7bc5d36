import { faultIn } from "../../lib/validate.ts";
import type { Account, ProvidedPerson, Role } from "../../model/account.ts";
import { NotFoundError, UsageError } from "../../model/errors.ts";
import type { Database, Sql } from "../db/database.ts";

const ACCOUNT = `id, name, role, subject is not null as "isSso", created_at as "createdAt"`;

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
  const query = `select ${ACCOUNT}, password_hash as hash from accounts
    where lower(name) = lower($1) and password_hash is not null`;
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

/**
 * Gives the person the role that they have now. With none, they lose their account and its sessions. A name that is
 * taken gets a number, so they are never let into another's account.
 */
export function putProvidedAccount(db: Database, person: ProvidedPerson): Promise<Account | undefined> {
  const { issuer, subject, name, role } = person;
  const theirs = "where issuer = $1 and subject = $2";
  return keepingAnAdmin(db, async (tx) => {
    if (!role) return tx.query(`delete from accounts ${theirs}`, [issuer, subject]).then(() => undefined);
    const values = [issuer, subject, role];
    let [account] = await tx.query<Account>(`update accounts set role = $3 ${theirs} returning ${ACCOUNT}`, values);
    for (let number = 1; !account; number++) {
      [account] = await tx.query<Account>(
        `insert into accounts (issuer, subject, role, name) values ($1, $2, $3, $4) on conflict do nothing returning ${ACCOUNT}`,
        [...values, number > 1 ? `${name} (${number})` : name],
      );
    }
    return account;
  });
}

export function setRole(db: Database, name: string, role: Role): Promise<Account> {
  return keepingAnAdmin(db, async (tx) => {
    await refuseProvided(tx, name, "so their role follows their groups. Change those at the provider");
    return change(tx, "update accounts set role = $2", name, role);
  });
}

/** It also signs the account out everywhere. */
export function setPassword(db: Database, name: string, hash: string): Promise<Account> {
  return db.transaction(async (tx) => {
    await refuseProvided(tx, name, "and has no password here");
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

async function refuseProvided(sql: Sql, name: string, why: string): Promise<void> {
  const found = await sql.query("select 1 from accounts where lower(name) = lower($1) and subject is not null", [name]);
  if (found.length) throw new UsageError(`${name} uses single sign-on, ${why}.`);
}

/**
 * A server that has had an account can thus never fall back to having none, and being open to its machine. The admin
 * has a password, which works while the provider is down.
 */
function keepingAnAdmin<T>(db: Database, work: (tx: Sql) => Promise<T>): Promise<T> {
  return db.transaction(async (tx) => {
    await tx.script("lock table accounts in share row exclusive mode");
    const result = await work(tx);
    if ((await tx.query("select 1 from accounts where role = 'admin' and subject is null")).length) return result;
    throw new UsageError("That would leave no admin who has a password. Give such an account the role admin first.");
  });
}
