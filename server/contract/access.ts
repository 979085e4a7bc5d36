import type { ReadToken, Role } from "../model/account.ts";

export interface NewToken extends ReadToken {
  /** Given this once. Only its hash is kept. */
  token: string;
  /** What it does not read of each of its layers. */
  privateFields: Record<string, string[]>;
}

export interface GrantChoice {
  name: string;
  /** Why a new grant leaves it out: it looks personal, or it is the town's own and not the source's. */
  leftOutAs?: "personal" | "own";
}

export interface LayerGrant {
  choices: GrantChoice[];
  /** Null while the layer is private. */
  publicFields: string[] | null;
}

export interface GrantedFields {
  fields: string[];
  privateFields: string[];
}

export interface Caller {
  /** `local` is whoever is at the machine, until there is an account. A `visitor` has not signed in. */
  kind: "local" | "command" | "account" | "token" | "visitor";
  name: string;
  role?: Role;
  /** For a token with no role, the private layers that it may read as if they were public. */
  layers?: string[];
  fields?: ReadToken["fields"];
  /** An account that has no password here. */
  isSso?: boolean;
  /** A visitor may sign in at the office's provider. */
  offersSso?: boolean;
}

/** Why a single sign-on came back with nobody signed in. */
export type SignOnFault = "unreachable" | "expired" | "denied" | "failed" | "no-role" | "too-many-groups";
