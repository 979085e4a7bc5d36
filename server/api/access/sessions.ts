import { callbackify, promisify } from "node:util";
import type { Request, Response } from "express";
import session, { type SessionData, Store } from "express-session";
import type { Caller } from "../../contract/access.ts";
import type { Account } from "../../model/account.ts";
import { deleteSession, readCookieKey, readSession, writeSession } from "../../store/access/sessions.ts";
import type { Sql } from "../../store/db/database.ts";
import { runMiddleware } from "../http/run-middleware.ts";
import { basePathOf } from "./address.ts";
import { hashOfToken } from "./token-text.ts";

declare module "express-session" {
  interface SessionData {
    accountId: number;
  }
}

/** Gives the request its `session`. */
export type SessionLoader = (request: Request, response: Response) => Promise<void>;

const MAX_SESSION_DAYS = 14;
/** The provider is asked again each working day, so someone who has left the office or a group does not stay on. */
const MAX_SSO_SESSION_HOURS = 12;

export async function sessionLoader(sql: Sql, baseUrl?: string): Promise<SessionLoader> {
  const basePath = basePathOf(baseUrl);
  const isHttps = baseUrl?.startsWith("https:");
  const [key = ""] = await readCookieKey(sql);
  const load = session({
    // Browsers do not tell ports apart, so two servers on one machine need two names.
    name: `geoglean-${hashOfToken(key).slice(0, 8)}`,
    secret: key,
    store: new DatabaseStore(sql),
    resave: false,
    saveUninitialized: false,
    proxy: isHttps,
    cookie: { path: basePath || "/", sameSite: "lax", secure: "auto", maxAge: MAX_SESSION_DAYS * 86_400_000 },
  });
  return (request, response) => {
    // The library judges the cookie by the address that the browser used, which a proxy may have hidden.
    if (isHttps) request.headers["x-forwarded-proto"] = "https";
    request.originalUrl = basePath + request.url;
    return runMiddleware(load, request, response).finally(() => {
      request.originalUrl = request.url;
    });
  };
}

/** Under a new id, in case someone else planted the old one. */
export async function startSession(request: Request, response: Response, account: Account): Promise<Caller> {
  await promisify(request.session.regenerate).call(request.session);
  request.session.accountId = account.id;
  if (account.isSso) request.session.cookie.maxAge = MAX_SSO_SESSION_HOURS * 3_600_000;
  await promisify(request.session.save).call(request.session);
  response.locals.caller = asCaller(account);
  return response.locals.caller;
}

export function asCaller({ name, role, isSso }: Account): Caller {
  return { kind: "account", name, role, ...(isSso && { isSso }) };
}

class DatabaseStore extends Store {
  readonly #sql: Sql;

  constructor(sql: Sql) {
    super();
    this.#sql = sql;
  }

  get = callbackify((id: string) => readSession<SessionData>(this.#sql, hashOfToken(id)));
  destroy = callbackify((id: string) => deleteSession(this.#sql, hashOfToken(id)));
  set = callbackify(async (id: string, data: SessionData) => {
    const { accountId, cookie } = data;
    if (accountId && cookie.expires) {
      await writeSession(this.#sql, { idHash: hashOfToken(id), accountId, data, expiresAt: cookie.expires });
    }
  });
}
