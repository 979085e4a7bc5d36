import { continues, keyAt, startsWithDigit, type Token } from "./tokens.ts";
import type { Vocabulary } from "./vocabulary.ts";

export interface HouseNumber {
  value: number;
  /** The digits after a hyphen. Only the reference shows whether they end a range (20-26) or the number (41-07). */
  afterHyphen: string;
  /** A letter, a fraction or a word such as `bis`. */
  suffix: string;
  /** The grid letters before the digits, as in `N6W23001`. */
  prefix: string;
  /** Whether it is written with a leading zero, which on a few streets makes it another door. */
  isPadded?: boolean;
}

export interface NumberReading extends HouseNumber {
  /** The token after the number. */
  to: number;
}

const NUMBER = /^((?:[nsew]\d{1,3})?[nsew](?=\d{2})|\d{1,2}[nsew](?=\d{3}))?(\d{1,7})([a-z]{1,6})?$/;
const HYPHEN = /^ ?[-–] ?$/;
const LETTER = /^[a-z]$/;
const FRACTION = /^[13]\/[234]$/;
/** A lot or a building may list its numbers: `12;14`, `120, 124 e 130`. The 210 of 1,210 is none. */
const BETWEEN_LISTED = / ?; ?|, |,(?!\d{3}\b)| (?:&|and|e|y) (?=\d)/i;
const LARGEST_SPELLED_NUMBER = 20;

/** Reads the house number that starts at a token: `12`, `12A`, `12-A`, `18 1/2`, `20-26`, `1,200`, `One`. */
export function readHouseNumber(tokens: Token[], at: number, vocabulary: Vocabulary): NumberReading | undefined {
  const number = readDigits(tokens, at, vocabulary) ?? readSpelled(tokens, at, vocabulary);
  if (!number) return undefined;
  for (const extend of EXTENSIONS) extend(number, tokens, vocabulary);
  return number;
}

/** The reading in which a letter that stands apart, as in `90 B`, belongs to the number. */
export function withLooseLetter(number: NumberReading, tokens: Token[]): NumberReading | undefined {
  const letter = keyAt(tokens, number.to);
  if (number.suffix || letter.length !== 1 || !continues(tokens, number.to) || !LETTER.test(letter)) return undefined;
  return { ...number, suffix: letter, to: number.to + 1 };
}

/** Whether a text is one house number and no more: `12`, `12A`, `12-14`. */
export function isPlainNumber(text: string): boolean {
  return /^\d+[a-z]?(-\d+[a-z]?)?$/i.test(text);
}

/** Each of the numbers in a column of the reference. */
export function listedNumbers(text: string): string[] {
  const listed = /^\d+$/.test(text) ? [] : text.split(BETWEEN_LISTED);
  return listed.length > 1 && listed.every(isPlainNumber) ? listed : [text];
}

/** The digits of `43rd`. */
export function ordinalDigits(word: string, vocabulary: Vocabulary): string | undefined {
  const [, digits, ending = ""] = (startsWithDigit(word) && /^(\d+)([a-z]+)$/.exec(word)) || [];
  return vocabulary.words.ordinalEndings.has(ending) ? digits : undefined;
}

function readDigits(tokens: Token[], at: number, vocabulary: Vocabulary): NumberReading | undefined {
  const match = NUMBER.exec(keyAt(tokens, at));
  if (!match) return undefined;
  const suffix = match[3] ?? "";
  if (suffix.length > 1 && !vocabulary.words.numberSuffixes.has(suffix)) return undefined;
  const [, prefix = "", digits = ""] = match;
  return { value: Number(digits), afterHyphen: "", suffix, prefix, isPadded: digits.startsWith("0"), to: at + 1 };
}

function readSpelled(tokens: Token[], at: number, vocabulary: Vocabulary): NumberReading | undefined {
  if (!vocabulary.numberFirst) return undefined;
  const word = keyAt(tokens, at);
  const value = Number(vocabulary.numerals.get(word));
  if (!(value <= LARGEST_SPELLED_NUMBER) || vocabulary.words.ordinalEndings.has(word.slice(-2))) return undefined;
  return { value, afterHyphen: "", suffix: "", prefix: "", to: at + 1 };
}

type Extension = (number: NumberReading, tokens: Token[], vocabulary: Vocabulary) => void;

const EXTENSIONS: Extension[] = [addGridNumber, addThousands, addFraction, addAfterHyphen, addSuffix];

/** `W210 N16570` is one number. */
function addGridNumber(number: NumberReading, tokens: Token[]): void {
  const match = number.prefix.length === 1 && /^([nsew])(\d{2,6})$/.exec(keyAt(tokens, number.to));
  if (match)
    Object.assign(number, {
      prefix: number.prefix + number.value + match[1],
      value: Number(match[2]),
      to: number.to + 1,
    });
}

function addThousands(number: NumberReading, tokens: Token[], vocabulary: Vocabulary): void {
  const next = tokens[number.to];
  if (next?.gap !== (vocabulary.numberFirst ? "," : ".") || number.value > 99 || number.suffix) return;
  const [, digits, letter = ""] = /^(\d{3})([a-z]?)$/.exec(next.key) ?? [];
  if (!digits) return;
  number.value = number.value * 1000 + Number(digits);
  addToSuffix(number, letter, 1);
}

function addFraction(number: NumberReading, tokens: Token[]): void {
  const [next, after] = [tokens[number.to], tokens[number.to + 1]];
  if (!next || next.opensPart || !startsWithDigit(next.key)) return;
  if (next.gap === "." && next.key === "5") addToSuffix(number, "1/2", 1);
  else if (FRACTION.test(next.key)) addToSuffix(number, next.key, 1);
  else if (after?.gap === "/" && /^[13]\/[234][a-z]?$/.test(`${next.key}/${after.key}`)) {
    addToSuffix(number, `${next.key}/${after.key}`, 2);
  }
}

function addAfterHyphen(number: NumberReading, tokens: Token[], vocabulary: Vocabulary): void {
  const next = tokens[number.to];
  if (!next || next.gap === " " || !(HYPHEN.test(next.gap) || next.gap === "/")) return;
  // Where the number comes last, a dash between spaces leads to the flat: "Rua Alfa, 846 - 204".
  if (next.opensPart && !vocabulary.numberFirst) return;
  const match = /^(\d{1,6})([a-z]?)$/.exec(next.key);
  if (!match) return;
  number.afterHyphen = match[1] ?? "";
  addToSuffix(number, match[2] ?? "", 1);
}

function addSuffix(number: NumberReading, tokens: Token[], vocabulary: Vocabulary): void {
  const next = tokens[number.to];
  if (!next || next.opensPart) return;
  const isLetter = next.gap === "-" && /^[a-z]\d*$/.test(next.key);
  if (isLetter || vocabulary.words.numberSuffixes.has(next.key)) addToSuffix(number, next.key, 1);
}

function addToSuffix(number: NumberReading, suffix: string, tokenCount: number): void {
  number.suffix += suffix;
  number.to += tokenCount;
}
