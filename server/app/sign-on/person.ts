import { MAX_NAME_LENGTH, type ProvidedPerson, type Role } from "../../model/account.ts";
import type { Settings } from "../../model/settings.ts";

export type Claims = { iss: string; sub: string } & Record<string, unknown>;

const NAME_CLAIMS = ["preferred_username", "upn", "email", "sub"];
const GUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** The person, with the highest role that one of their groups has, if any has one. */
export function personOf(claims: Claims, settings: Settings): ProvidedPerson {
  const own = new Set(groupsIn(claims, settings).map(comparable));
  const groupsByRole: [Role, string[]][] = [
    ["admin", settings.GEOGLEAN_OIDC_ADMINS],
    ["editor", settings.GEOGLEAN_OIDC_EDITORS],
    ["viewer", settings.GEOGLEAN_OIDC_VIEWERS],
  ];
  const role = groupsByRole.find(([, groups]) => groups.some((group) => own.has(comparable(group))))?.[0];
  const given = NAME_CLAIMS.map((claim) => claims[claim]).find((value) => value && typeof value === "string");
  // With no space in it, nobody can pass in the audit log for "command line" or a token.
  const name = String(given)
    .normalize()
    .replace(/[^\p{L}\p{N}@._+'-]/gu, "_")
    .slice(0, MAX_NAME_LENGTH);
  return { issuer: claims.iss, subject: claims.sub, name, role };
}

export function groupsIn(claims: Claims, { GEOGLEAN_OIDC_CLAIMS }: Settings): string[] {
  return GEOGLEAN_OIDC_CLAIMS.flatMap((name) => valueAt(claims, name)).filter((value) => typeof value === "string");
}

export function saysGroups(claims: Claims, settings: Settings): boolean {
  return groupsIn(claims, settings).length > 0 || hasTooManyGroups(claims);
}

/** For a person in over 200 groups, Microsoft Entra sends one of these in place of them all. */
export function hasTooManyGroups(claims: Claims): boolean {
  return Boolean(claims.hasgroups || valueAt(claims, "_claim_names.groups"));
}

/** A claim's name may have dots of its own, as a URL has, or be a path, as Keycloak's `realm_access.roles` is. */
function valueAt(claims: Claims, name: string): unknown {
  const step = (value: unknown, key: string): unknown => (value as Claims | undefined)?.[key];
  return claims[name] ?? name.split(".").reduce(step, claims);
}

/** Names that differ in case may be two groups. An id is one however it is written. */
function comparable(group: string): string {
  return GUID.test(group) ? group.toLowerCase() : group;
}
