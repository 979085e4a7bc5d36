import { gunzipSync, gzipSync } from "node:zlib";
import { MEGABYTE } from "./files.ts";
import type { SourceSettings } from "./source.ts";

export const MASK = "SECRET-HIDDEN";
const QUOTED = /\$\{(GEOGLEAN_SECRET_[^}]*)\}/g;
const SECRET_NAME = /auth|key|token|secret|pass|pwd|sess|sig|cred|cookie/i;
const LOOKS_RANDOM = /^(?=.*\d)(?=.*[a-z])[\w.~+/=%-]{12,}$/i;
// A shorter text stands on any page by chance.
const MIN_SECRET_LENGTH = 4;
const ENTITIES: Record<string, string> = { "&": "amp", "<": "lt", ">": "gt", '"': "quot", "'": "apos" };
const GZIP_MAGIC = "1f8b";
const MAX_UNZIPPED_BYTES = 100 * MEGABYTE;

type Credentials = Pick<SourceSettings, "headers" | "cookies" | "query" | "body">;

/** The `GEOGLEAN_SECRET_…` variables that a source sends to its site. */
export function variablesSentBy({ headers, cookies, query }: Credentials): string[] {
  return [...JSON.stringify([headers, cookies, query]).matchAll(QUOTED)].map(([, name = ""]) => name);
}

/** What a site could echo and nobody should see: the variables that a source quotes, and keys typed straight into it. */
export function secretsOf(source: Credentials, variables: Map<string, string>): string[] {
  const { headers, cookies, query, body } = source;
  const inBody = typeof body === "string" ? [...new URLSearchParams(body)] : Object.entries(body ?? {});
  const typed = [...[headers, cookies, query].flatMap(Object.entries), ...inBody].flatMap(([name, value]) => {
    if (typeof value !== "string" || value.includes("${")) return [];
    // `Bearer abc`, or `a=b; c=d`.
    const parts = value.split(/[\s;]+/).map((part) => part.replace(/^[\w-]+=(?=[^=])/, ""));
    return [
      ...(SECRET_NAME.test(name) ? [value, parts.at(-1) ?? ""] : []),
      ...parts.filter((part) => LOOKS_RANDOM.test(part)),
    ];
  });
  const quoted = variablesSentBy(source).flatMap((name) => {
    const value = variables.get(name) ?? "";
    return [value, value.split(" ").at(-1) ?? ""];
  });
  return [...new Set([...quoted, ...typed])].filter(({ length }) => length >= MIN_SECRET_LENGTH);
}

/** Gives a function that hides the secrets in a text, also where a link, HTML or JSON has escaped them. */
export function textMasker(secrets: string[]): (text: string) => string {
  const pattern = patternOf(secrets, (character) => [escaped(character)]);
  return (text) => (secrets.length ? text.replace(pattern, MASK) : text);
}

/** A page's bytes with the secrets hidden, and every other byte as it was. */
export function maskPage(bytes: Buffer, secrets: string[]): Buffer {
  if (!secrets.length) return bytes;
  if (bytes.toString("hex", 0, 2) === GZIP_MAGIC) {
    const plain = gunzipSync(bytes, { maxOutputLength: MAX_UNZIPPED_BYTES });
    const masked = maskPage(plain, secrets);
    return masked.equals(plain) ? bytes : gzipSync(masked);
  }
  // As Latin-1, each byte is one character whatever the page's encoding. UTF-16 has a zero between letters.
  const pattern = patternOf(secrets, (character) =>
    [Buffer.from(character).toString("latin1"), character].map(escaped),
  );
  const text = bytes.toString("latin1");
  const masked = text.replace(pattern, (found) => (found.includes("\0") ? [...MASK].join("\0") : MASK));
  return Buffer.from(masked, "latin1");
}

function patternOf(secrets: string[], plainly: (character: string) => string[]): RegExp {
  const formsOf = (character: string): string => {
    const code = character.codePointAt(0) ?? 0;
    const inLink = [...Buffer.from(character)].map((byte) => `%(?:25)*${byte.toString(16).padStart(2, "0")}`).join("");
    const inHtml = `&(?:amp;)*(?:#0*${code}|#x0*${code.toString(16)}${ENTITIES[character] ? `|${ENTITIES[character]}` : ""});`;
    const inJson = [
      `\\\\+(?:u00|u|x)0*${code.toString(16)}`,
      ...(/["/\\']/.test(character) ? [`\\\\+${escaped(character)}`] : []),
    ];
    return `(?:${[inLink, inHtml, ...inJson, ...new Set(plainly(character)), ...(character === " " ? ["\\+"] : [])].join("|")})`;
  };
  const longestFirst = secrets.toSorted((a, b) => b.length - a.length);
  return new RegExp(longestFirst.map((secret) => [...secret].map(formsOf).join("\0?")).join("|"), "gi");
}

function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}
