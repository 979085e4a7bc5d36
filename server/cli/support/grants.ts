import type { GrantedFields } from "../../contract/access.ts";

/** Names by commas. The flag may be repeated. */
export function namesIn(given: string, earlier: string[] = []): string[] {
  return [...earlier, ...given.split(",").flatMap((name) => name.trim() || [])];
}

export function describeGrant({ fields, privateFields }: GrantedFields): string {
  const kept = privateFields.length ? ` Private: ${privateFields.join(", ")}.` : "";
  return `Fields given: ${fields.join(", ") || "none"}.${kept} A field that appears later starts private.`;
}
