import type { ReadToken, Role } from "../model/account.ts";

export interface NewToken extends ReadToken {
  /** Given this once. Only its hash is kept. */
  token: string;
}

export interface Caller {
  /** `local` is whoever is at the machine, until there is an account. A `visitor` has not signed in. */
  kind: "local" | "command" | "account" | "token" | "visitor";
  name: string;
  role?: Role;
  /** For a token with no role, the private layers that it may read as if they were public. */
  layers?: string[];
}
