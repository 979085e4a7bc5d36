import { perLocale } from "./locale.ts";
import { type FoundValue, findMatches, type TypedValue } from "./value.ts";

interface Notation {
  /** Source of a pattern for an unsigned number. */
  digits: string;
  decimalMark: string;
  whole: RegExp;
  inProse: RegExp;
}

// A double holds this many digits exactly.
const MAX_DIGITS = 15;
// A program that prints a double may give this many decimals, such as 0.0012345678901234567.
const MAX_DECIMALS = 22;

const notationOf = perLocale((locale): Notation => {
  const parts = new Intl.NumberFormat(locale, { numberingSystem: "latn" }).formatToParts(1234567.5);
  const decimalMark = parts.find((part) => part.type === "decimal")?.value ?? ".";
  const groupMark = parts.find((part) => part.type === "group")?.value ?? ",";
  const group = /\s/.test(groupMark) ? "[ \u00a0\u202f]" : `[${groupMark.replace(/['’]/, "'’")}\u00a0\u202f]`;
  const lakhs = parts.filter((part) => part.type === "integer")[1]?.value.length === 2;
  const grouped = lakhs ? `(?:${group}\\d{2,3}){0,5}${group}\\d{3}` : `(?:${group}\\d{3}){1,4}`;
  const digits = `(?:[1-9]\\d{0,2}${grouped}(?!\\d)|\\d{1,${MAX_DIGITS}})(?:[${decimalMark}]\\d{1,${MAX_DECIMALS}})?`;
  return {
    digits,
    decimalMark,
    whole: new RegExp(`^[-−+]?${digits}$`),
    inProse: new RegExp(`(?<![\\p{L}\\d]|\\d[.,])${digits}(?![.,]?\\d)`, "gu"),
  };
});

export function findNumbers(text: string, locale: string): FoundValue[] {
  return findMatches(text, notationOf(locale).inProse, ([number]) => readNumber(number, locale));
}

/** Reads a number in the locale's notation. One with a leading zero is a code, and is not read. */
export function readNumber(text: string, locale: string): (TypedValue & { type: "number" }) | undefined {
  const { whole, decimalMark } = notationOf(locale);
  if (!whole.test(text) || /^\D?0\d/.test(text)) return undefined;
  const [integer = "", fraction = ""] = text.split(decimalMark).map((part) => part.replace(/\D/g, ""));
  const size = Number(`${integer}.${fraction}`);
  if (integer.length + fraction.length > MAX_DIGITS && String(size) !== `${integer}.${fraction}`) return undefined;
  return { type: "number", text, value: /^[-−]/.test(text) ? 0 - size : size };
}

/** Source of a pattern for an unsigned number in the locale's notation. */
export function numberPattern(locale: string): string {
  return notationOf(locale).digits;
}
