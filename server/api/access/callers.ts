import type { Request, Response } from "express";
import type { Caller } from "../../contract/access.ts";
import { accountById, hasAccounts } from "../../store/access/accounts.ts";
import { presentToken } from "../../store/access/read-tokens.ts";
import type { Sql } from "../../store/db/database.ts";
import { RefusedError } from "../http/route.ts";
import { asCaller, type SessionLoader } from "./sessions.ts";
import { hashOfToken } from "./token-text.ts";

/** Tells who is behind a request. */
export class Callers {
  readonly #sql: Sql;
  readonly #commandHash: string;
  readonly #loadSession: SessionLoader;
  #hasAccounts = false;

  /** Commands send `commandToken`, which only those who can read the data folder have. */
  constructor(sql: Sql, commandToken: string, loadSession: SessionLoader) {
    this.#sql = sql;
    this.#commandHash = hashOfToken(commandToken);
    this.#loadSession = loadSession;
  }

  /** The last admin cannot be removed, so a yes holds for good. */
  async hasAccounts(): Promise<boolean> {
    if (!this.#hasAccounts && (await hasAccounts(this.#sql))) this.#hasAccounts = true;
    return this.#hasAccounts;
  }

  async identify(request: Request, response: Response): Promise<Caller> {
    const token = response.locals.linkToken ?? tokenInHeader(request);
    if (token !== undefined) return this.#byToken(hashOfToken(token));
    await this.#loadSession(request, response);
    if (!(await this.hasAccounts())) return { kind: "local", name: "local user", role: "admin" };
    const { accountId } = request.session;
    const account = accountId && (await accountById(this.#sql, accountId));
    return account ? asCaller(account) : { kind: "visitor", name: "visitor" };
  }

  async #byToken(hash: string): Promise<Caller> {
    if (hash === this.#commandHash) return { kind: "command", name: "command line", role: "admin" };
    const token = await presentToken(this.#sql, hash);
    if (!token) throw new RefusedError(401, "That token is unknown or has been revoked. Ask an admin for a new one.");
    return {
      kind: "token",
      name: `token ${token.name}`,
      ...(token.layers ? { layers: token.layers, fields: token.fields } : { role: "viewer" }),
    };
  }
}

/** A bearer token, or the password of basic authentication, which is all that some GIS programs can send. */
function tokenInHeader(request: Request): string | undefined {
  const [scheme = "", value = ""] = request.get("authorization")?.split(/ +/) ?? [];
  if (scheme.toLowerCase() === "bearer") return value;
  if (scheme.toLowerCase() !== "basic") return undefined;
  // A proxy may ask for a password of its own, and pass it on.
  return Buffer.from(value, "base64")
    .toString()
    .match(/^token:(.*)/i)?.[1];
}
