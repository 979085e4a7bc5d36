/** PostgreSQL cuts longer names short. */
export const MAX_SQL_NAME_BYTES = 63;

export function sqlName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

/** The `E` form reads the same whatever `standard_conforming_strings` says. */
export function sqlLiteral(value: string | number | undefined): string {
  if (typeof value !== "string") return String(value ?? "null");
  const text = value.replaceAll("\0", "").replaceAll("'", "''");
  return text.includes("\\") ? `E'${text.replaceAll("\\", "\\\\")}'` : `'${text}'`;
}
