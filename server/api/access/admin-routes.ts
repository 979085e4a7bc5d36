import { z } from "zod";
import { openLayer } from "../../app/layers/open-layer.ts";
import type { NewToken } from "../../contract/access.ts";
import { validate } from "../../lib/validate.ts";
import { type Account, ROLES } from "../../model/account.ts";
import { addAccount, listAccounts, removeAccount, setPassword, setRole } from "../../store/access/accounts.ts";
import { listAudit } from "../../store/access/audit-log.ts";
import { changingLayers } from "../../store/access/layer-grants.ts";
import { makePrivate, makePublic, publicHistories, publicLayers } from "../../store/access/public-layers.ts";
import { addToken, listTokens, revokeToken } from "../../store/access/read-tokens.ts";
import { actorOf, limit, type Route, route, wholeNumber } from "../http/route.ts";
import { hashPassword, newPassword } from "./passwords.ts";
import { hashOfToken, newToken } from "./token-text.ts";

const userName = z
  .string()
  .trim()
  .regex(/^[\p{L}\p{N}][\p{L}\p{N}@._+-]{0,99}$/u, "must be up to 100 letters, digits or @ . _ + -, with no space");
const tokenName = z
  .string()
  .trim()
  .regex(/^[\p{L}\p{N}][\p{L}\p{N}@._+' -]{0,99}$/u, "must be up to 100 letters, digits, spaces or @ . _ + ' -");

const userParams = z.object({ user: z.string() });
const newUser = z.strictObject({ name: userName, password: newPassword, role: z.enum(ROLES).optional() });
const roleChange = z.strictObject({ role: z.enum(ROLES) });
const passwordReset = z.strictObject({ password: newPassword });
const tokenRequest = z.strictObject({ name: tokenName, layers: z.array(z.string()).min(1).max(1000).optional() });

const routes: Route[] = [
  route({ method: "get", path: "/api/users", summary: "Every account", handle: ({ db }) => listAccounts(db) }),
  route({
    method: "post",
    path: "/api/users",
    summary: "Add an account. Without a role, the first is an admin and any other a viewer",
    body: newUser,
    async handle({ db }, _, request): Promise<Account> {
      const { name, password, role } = validate(newUser, request.body, "The account");
      return addAccount(db, name, await hashPassword(password), role);
    },
  }),
  route({
    method: "post",
    path: "/api/users/{user}/role",
    summary: "Change an account's role",
    params: userParams,
    body: roleChange,
    handle: ({ db }, { user }, request) => setRole(db, user, validate(roleChange, request.body, "The change").role),
  }),
  route({
    method: "post",
    path: "/api/users/{user}/password",
    summary: "Set an account's password, which signs it out everywhere",
    params: userParams,
    body: passwordReset,
    async handle({ db }, { user }, request): Promise<Account> {
      const { password } = validate(passwordReset, request.body, "The change");
      return setPassword(db, user, await hashPassword(password));
    },
  }),
  route({
    method: "post",
    path: "/api/users/{user}/remove",
    summary: "Remove an account",
    params: userParams,
    handle: ({ db }, { user }) => removeAccount(db, user),
  }),
  route({ method: "get", path: "/api/tokens", summary: "Every read token", handle: ({ db }) => listTokens(db) }),
  route({
    method: "post",
    path: "/api/tokens",
    summary: "Make a read token, for all that a viewer may read or for the given layers",
    body: tokenRequest,
    async handle({ db }, _, request, response): Promise<NewToken> {
      const { name, layers = null } = validate(tokenRequest, request.body, "The token");
      const token = newToken();
      return changingLayers(db, async (tx) => {
        for (const layer of layers ?? []) await openLayer({ db: tx }, layer);
        return { ...(await addToken(tx, hashOfToken(token), { name, layers, createdBy: actorOf(response) })), token };
      });
    },
  }),
  route({
    method: "post",
    path: "/api/tokens/{name}/revoke",
    summary: "Revoke a read token",
    params: z.object({ name: z.string() }),
    handle: ({ db }, { name }) => revokeToken(db, name),
  }),
  route({
    method: "get",
    path: "/api/public-layers",
    summary: "The names of the layers that anyone may read",
    role: "viewer",
    handle: ({ db }) => publicLayers(db),
  }),
  route({
    method: "get",
    path: "/api/public-histories",
    summary: "The names of the public layers that anyone may read as of an earlier date",
    role: "anyone",
    handle: ({ db }) => publicHistories(db),
  }),
  route({
    method: "post",
    path: "/api/layers/{layer}/public",
    summary: "Make a layer public. Its history is too only with `history`",
    params: z.object({ layer: z.string(), history: z.stringbool().default(false) }),
    handle: ({ db }, { layer, history }) =>
      changingLayers(db, async (tx) => makePublic(tx, (await openLayer({ db: tx }, layer)).name, history)),
  }),
  route({
    method: "post",
    path: "/api/layers/{layer}/private",
    summary: "Make a layer private",
    params: z.object({ layer: z.string() }),
    handle: async (context, { layer }) => makePrivate(context.db, (await openLayer(context, layer)).name),
  }),
  route({
    method: "get",
    path: "/api/audit",
    summary: "Who changed what, newest first. For more, give the last id as `before`",
    params: z.object({ limit, before: wholeNumber.optional(), q: z.string().trim().max(200).optional() }),
    handle: ({ db }, page) => listAudit(db, page),
  }),
];

export const adminRoutes: Route[] = routes.map((given) => ({ role: "admin", ...given }));
