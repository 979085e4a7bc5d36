import { promisify } from "node:util";
import { z } from "zod";
import type { Caller } from "../../contract/access.ts";
import { faultIn, validate } from "../../lib/validate.ts";
import { UsageError } from "../../model/errors.ts";
import { setPassword } from "../../store/access/accounts.ts";
import { callerOf, RefusedError, type Route, route } from "../http/route.ts";
import { checkPassword, givenPassword, hashPassword, newPassword } from "./passwords.ts";
import { startSession } from "./sessions.ts";

const signIn = z.object({ name: z.string().trim().max(200), password: givenPassword });
const passwordChange = z.strictObject({ current: givenPassword, password: newPassword });

export const sessionRoutes: Route[] = [
  route({
    method: "get",
    path: "/api/session",
    summary: "Who the caller is, and their role",
    role: "anyone",
    async handle({ settings }, _, __, response): Promise<Caller> {
      const caller = callerOf(response);
      return caller.kind === "visitor" && settings.GEOGLEAN_OIDC_ISSUER ? { ...caller, offersSso: true } : caller;
    },
  }),
  route({
    method: "post",
    path: "/api/session",
    summary: "Sign in. The reply sets a cookie",
    role: "anyone",
    body: signIn,
    audited: true,
    checksPassword: true,
    async handle({ db, log }, _, request, response): Promise<Caller> {
      const { name, password } = validate(signIn, request.body, "The sign-in");
      if (!request.session) throw new UsageError("Sign in at an address that has no token in it.");
      const account = await checkPassword(db, name, password);
      if (account) return startSession(request, response, account);
      log(`A sign-in from ${request.ip} was refused.`);
      throw new RefusedError(401, "The name or the password is wrong.");
    },
  }),
  route({
    method: "post",
    path: "/api/session/end",
    summary: "Sign out",
    role: "anyone",
    async handle(_, __, { session }): Promise<void> {
      if (session) await promisify(session.destroy).call(session);
    },
  }),
  route({
    method: "post",
    path: "/api/session/password",
    summary: "Change one's own password, which ends one's other sessions",
    role: "viewer",
    body: passwordChange,
    audited: true,
    checksPassword: true,
    async handle({ db }, _, request, response): Promise<Caller> {
      const { current, password } = validate(passwordChange, request.body, "The change");
      const { kind, name, isSso } = callerOf(response);
      if (isSso) throw new UsageError("You use your office's sign-in, so change your password there.");
      if (kind !== "account") throw new UsageError("Only someone who has signed in has a password to change.");
      if (!(await checkPassword(db, name, current))) throw faultIn("current", "The current password is wrong.");
      return startSession(request, response, await setPassword(db, name, await hashPassword(password)));
    },
  }),
  route({
    method: "post",
    path: "/api/token",
    summary: "Whether the bearer token is the one in this server's data folder",
    role: "anyone",
    handle: async (_, __, ___, response) => ({ valid: callerOf(response).kind === "command" }),
  }),
];
