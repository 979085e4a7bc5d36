import { InputError } from "./errors.ts";

/** Each role may do all that those before it may. */
export const ROLES = ["viewer", "editor", "admin"] as const;
export type Role = (typeof ROLES)[number];

export const MAX_NAME_LENGTH = 100;
export const MIN_PASSWORD_LENGTH = 10;
export const MAX_PASSWORD_LENGTH = 200;

export interface Account {
  id: number;
  name: string;
  role: Role;
  /** It signs in at the office's provider, has no password, and takes its role from its groups there. */
  isSso: boolean;
  createdAt: Date;
}

/** Someone whom the office's provider vouches for. */
export interface ProvidedPerson {
  issuer: string;
  subject: string;
  name: string;
  role?: Role;
}

export interface ReadToken {
  name: string;
  /** The only private layers that it reads, or null if it reads all that a viewer may. */
  layers: string[] | null;
  /** The fields that it reads of each of those. */
  fields: Record<string, string[]>;
  createdBy: string;
  createdAt: Date;
  lastUsedAt: Date | null;
}

export interface AuditEntry {
  id: number;
  at: Date;
  actor: string;
  /** The IP address that the request came from. */
  address: string;
  action: string;
  path: string;
  details: Record<string, string>;
}

export function hasRole(role: Role | undefined, least: Role): boolean {
  return role !== undefined && ROLES.indexOf(role) >= ROLES.indexOf(least);
}

/** Who makes a change. */
export interface Actor {
  name: string;
  role?: Role;
}

/** The change takes a higher role than the actor's. */
export class ForbiddenError extends InputError {
  readonly status: number = 403;
}
