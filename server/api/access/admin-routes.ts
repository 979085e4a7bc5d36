import { z } from "zod";
import { validate } from "../../lib/validate.ts";
import { type Account, ROLES } from "../../model/account.ts";
import { addAccount, listAccounts, removeAccount, setPassword, setRole } from "../../store/access/accounts.ts";
import { listAudit } from "../../store/access/audit-log.ts";
import { limit, type Route, route, wholeNumber } from "../http/route.ts";
import { hashPassword, newPassword } from "./passwords.ts";

const userName = z
  .string()
  .trim()
  .regex(/^[\p{L}\p{N}][\p{L}\p{N}@._+-]{0,99}$/u, "must be up to 100 letters, digits or @ . _ + -, with no space");

const userParams = z.object({ user: z.string() });
const newUser = z.strictObject({ name: userName, password: newPassword, role: z.enum(ROLES).optional() });
const roleChange = z.strictObject({ role: z.enum(ROLES) });
const passwordReset = z.strictObject({ password: newPassword });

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
  route({
    method: "get",
    path: "/api/audit",
    summary: "Who changed what, newest first. For more, give the last id as `before`",
    params: z.object({ limit, before: wholeNumber.optional(), q: z.string().trim().max(200).optional() }),
    handle: ({ db }, page) => listAudit(db, page),
  }),
];

export const adminRoutes: Route[] = routes.map((given) => ({ role: "admin", ...given }));
