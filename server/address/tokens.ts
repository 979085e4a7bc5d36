/** A word, a number, or one of the signs that mean something in an address. */
export interface Token {
  /** In lower case, without accents, dots or apostrophes. */
  key: string;
  start: number;
  end: number;
  /** The text between the token before and this one. */
  gap: string;
  /** Whether a comma, bracket, dash or line break comes before it. */
  opensPart: boolean;
}

/** Tokens from `from` up to, but not including, `to`. */
export interface TokenRange {
  from: number;
  to: number;
}

const DOTTED_INITIALS = /(?:[A-Za-z]\.){1,3}[A-Za-z](?![\p{L}\p{Nd}])/u;
const WORD = /[\p{L}\p{Nd}][\p{L}\p{Nd}\p{M}]*(?:['’´`]\p{L}[\p{L}\p{M}]*)*/u;
const TOKEN = new RegExp(`${DOTTED_INITIALS.source}|${WORD.source}|[#&@½¼¾]`, "gu");
const PART_BREAK = /[,;:|()[\]\n\t•·]|\s[-–—]|[-–—]\s/;
const PLAIN = /^[a-z\d#&@]*$/;

export function tokenise(text: string): Token[] {
  const tokens: Token[] = [];
  let last = 0;
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const gap = text.slice(last, match.index);
    last = TOKEN.lastIndex;
    const opensPart = tokens.length === 0 || (gap !== " " && PART_BREAK.test(gap));
    tokens.push({ key: fold(match[0]), start: match.index, end: last, gap, opensPart });
  }
  return tokens;
}

export function fold(word: string): string {
  const lower = word.toLowerCase();
  if (PLAIN.test(lower)) return lower;
  return lower
    .replace(/[.'’´`]/g, "")
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replaceAll("ß", "ss")
    .replaceAll("⁄", "/");
}

export function wordsOf(text: string): string[] {
  return tokenise(text).map((token) => token.key);
}

export function keyAt(tokens: Token[], at: number): string {
  return tokens[at]?.key ?? "";
}

export function keysIn(tokens: Token[], from: number, to: number): string[] {
  const keys: string[] = [];
  for (let at = from; at < to; at++) keys.push(keyAt(tokens, at));
  return keys;
}

/** Whether the token exists and goes on from the one before, with no comma or the like between them. */
export function continues(tokens: Token[], at: number): boolean {
  return tokens[at]?.opensPart === false;
}

/** No part of an address is longer, so a search for a comma in prose may stop here. */
const MAX_PART_TOKENS = 60;

/** Where the part that holds a token ends. */
export function endOfPart(tokens: Token[], at: number): number {
  let to = at + 1;
  while (to < at + MAX_PART_TOKENS && continues(tokens, to)) to++;
  return to;
}

export function startOfPart(tokens: Token[], at: number): number {
  let from = at;
  while (continues(tokens, from)) from--;
  return from;
}

export function textOf(text: string, tokens: Token[], from: number, to: number): string {
  return from < to ? text.slice(tokens[from]?.start, tokens[to - 1]?.end) : "";
}

export function startsWithDigit(word: string): boolean {
  const code = word.charCodeAt(0);
  return code >= 48 && code <= 57;
}

export function hasDigit(word: string): boolean {
  for (let at = 0; at < word.length; at++) {
    const code = word.charCodeAt(at);
    if (code >= 48 && code <= 57) return true;
  }
  return false;
}
