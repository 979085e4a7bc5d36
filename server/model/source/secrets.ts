import { gunzipSync, gzipSync } from "node:zlib";
import { MEGABYTE } from "../../lib/files.ts";
import { formatOfBytes } from "../file-formats.ts";
import type { SourceSettings } from "./source.ts";

export const MASK = "SECRET-HIDDEN";
const QUOTED = /\$\{(GEOGLEAN_SECRET_[^}]*)\}/g;
/** Tried on a name's words: `X-Api-Key` and `accessToken` are secret, and `keywords` and `designation` are not. */
const SECRET_NAME =
  /(^| )(auth|authorization|key|pass|passwd|pwd|sid|sig|signature|credentials?|cookie)$|(apikey|token|secret|password|session( ?id)?|sessid)$/;
/** Unlike a session or a cursor, these are the same on every page. */
const SITE_KEY_NAME = /^(x )?((api|app|access|auth|client|subscription) ?)?(key|token|secret)$/;
const LOOKS_RANDOM = /^(?=.*\d)(?=.*[a-z])[\w.~+/=%-]{12,}$/i;
// A shorter text stands on any page by chance.
const MIN_SECRET_LENGTH = 4;
const ENTITIES: Record<string, string> = { "&": "amp", "<": "lt", ">": "gt", '"': "quot", "'": "apos" };
const MAX_UNZIPPED_BYTES = 100 * MEGABYTE;

type Credentials = Pick<SourceSettings, "start" | "headers" | "cookies" | "query" | "body">;

/** The `GEOGLEAN_SECRET_…` variables that a source sends to its site. */
export function variablesSentBy({ headers, cookies, query }: Credentials): string[] {
  return [...JSON.stringify([headers, cookies, query]).matchAll(QUOTED)].map(([, name = ""]) => name);
}

/** What a site could echo and nobody should see: the variables that a source quotes, and keys typed straight into it. */
export function secretsOf(source: Credentials, variables: Map<string, string>): string[] {
  const { start, headers, cookies, query, body } = source;
  const inBody = typeof body === "string" ? [...new URLSearchParams(body)] : Object.entries(body ?? {});
  const typedIn = (entries: [string, unknown][], isCredential: (part: string) => boolean): string[] =>
    entries.flatMap(([name, value]) => {
      if (typeof value !== "string" || value.includes("${")) return [];
      // `Bearer abc`, or `a=b; c=d`.
      const parts = value.split(/[\s;]+/).map((part) => part.replace(/^[\w-]+=(?=[^=])/, ""));
      return [...(SECRET_NAME.test(wordsOf(name)) ? [value, parts.at(-1) ?? ""] : []), ...parts.filter(isCredential)];
    });
  const typed = [
    ...typedIn([headers, cookies].flatMap(Object.entries), (part) => LOOKS_RANDOM.test(part)),
    // A query says what is searched for, and may well name a record.
    ...typedIn([...Object.entries(query), ...inBody, ...start.flatMap(keysIn)], () => false),
  ];
  const quoted = variablesSentBy(source).flatMap((name) => {
    const value = variables.get(name) ?? "";
    return [value, value.split(" ").at(-1) ?? ""];
  });
  return [...new Set([...quoted, ...typed])].filter(({ length }) => length >= MIN_SECRET_LENGTH);
}

/** Moves a key that was pasted with a first page's address to `query`, which no stored link or export shows. */
export function withKeysInQuery<Source extends Credentials>(source: Source): Source {
  const keys = source.start.flatMap(keysIn);
  const query = Object.fromEntries(keys);
  const isOneSite = new Set(source.start.map((url) => new URL(url).origin)).size === 1;
  if (!isOneSite || keys.some(([name, value]) => query[name] !== value)) return source;
  const without = (url: string): string => {
    const [, page = url, search] = /^([^?]*)\?([^#]*)/.exec(url) ?? [];
    const kept = search?.split("&").filter((part) => !keysIn(`?${part}`).length);
    return kept?.length ? `${page}?${kept.join("&")}` : page;
  };
  return keys.length ? { ...source, start: source.start.map(without), query: { ...query, ...source.query } } : source;
}

/**
 * Gives a function that hides the secrets in a record's text, also where a link has escaped them. One that is a plain
 * word or number may be part of a name or an address, so it is hidden only as a link's parameter.
 */
export function textMasker(secrets: string[]): (text: string) => string {
  const isPlain = (secret: string): boolean => /^([\p{L} ]{1,19}|\d{1,11})$/u.test(secret);
  const sourceOf = (some: string[]): string => (some.length ? patternOf(some, (one) => [escaped(one)]).source : "(?!)");
  const [odd, plain] = [secrets.filter((secret) => !isPlain(secret)), secrets.filter(isPlain)].map(sourceOf);
  const pattern = new RegExp(`${odd}|(?<==|%3D)(?:${plain})(?![\\w])`, "gi");
  return (text) => text.replace(pattern, MASK);
}

/** A page's bytes with the secrets hidden, and every other byte as it was. */
export function maskPage(bytes: Buffer, secrets: string[]): Buffer {
  if (!secrets.length) return bytes;
  if (formatOfBytes(bytes) === "gzip") {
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

function keysIn(url: string): [name: string, value: string][] {
  return [...new URLSearchParams(/\?([^#]*)/.exec(url)?.[1])].filter(
    ([name, value]) => SITE_KEY_NAME.test(wordsOf(name)) && (LOOKS_RANDOM.test(value) || value.startsWith("${")),
  );
}

function wordsOf(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[\W_]+/g, " ")
    .trim()
    .toLowerCase();
}
