import type { DataRecord, FieldValue } from "../model/record.ts";
import { tidy } from "../page/visible-text.ts";

/** What Cloudflare leaves of an e-mail address, as text and as a link, until a script puts it back. */
const STAND_IN = /\[email\sprotected\]|\S*\/cdn-cgi\/l\/email-protection\S*/g;

export function hidesEmail(text: string): boolean {
  return text.includes("protect") && text.search(STAND_IN) >= 0;
}

/** The same record, unless it has such a stand-in. A value that was nothing else is left out. */
export function withoutHiddenEmails(record: DataRecord): DataRecord {
  return holdsStandIn(record) ? ((cleaned(record) ?? {}) as DataRecord) : record;
}

export function hiddenEmailsRemark(url: string): string {
  return `${url} hides e-mail addresses from programs, so they were left out. A source with "render: true" reads them.`;
}

function holdsStandIn(value: FieldValue): boolean {
  return typeof value === "string" ? hidesEmail(value) : Object.values(value).some(holdsStandIn);
}

function cleaned(value: FieldValue): FieldValue | undefined {
  if (typeof value === "string") return tidy(value.replace(STAND_IN, "")) || undefined;
  const entries = Object.entries(value).flatMap(([key, inner]) => {
    const kept = cleaned(inner);
    return kept === undefined ? [] : [[key, kept] as const];
  });
  if (!entries.length) return undefined;
  return (Array.isArray(value) ? entries.map(([, kept]) => kept) : Object.fromEntries(entries)) as FieldValue;
}
