import type { DataRecord } from "../record.ts";

const IN_PATH = /;jsessionid=[^?#;/\s]*|\/\(S\(\w{20,}\)\)(?=\/)/gi;
const IN_QUERY =
  /([?&])(?:(?:jsessionid|phpsessid|aspsessionid\w*|cfid|cftoken|oscsid|zenid)=[^&#\s]*|sid=[\da-f]{32}\b)(&?)/i;

/** Some sites write a visit's id into every link, so that no address is the same twice. */
export function withoutSessionId(text: string): string {
  let plain = text.replace(IN_PATH, "");
  // ColdFusion has two, and the first takes the second's separator.
  for (const _ of [1, 2]) plain = plain.replace(IN_QUERY, (_all, before, after) => (after ? before : ""));
  return plain;
}

export function withoutSessionIds(record: DataRecord): DataRecord {
  const json = JSON.stringify(record);
  if (withoutSessionId(json) === json) return record;
  return JSON.parse(json, (_, value) => (typeof value === "string" ? withoutSessionId(value) : value));
}
