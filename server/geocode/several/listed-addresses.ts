import { readHouseNumber } from "../../address/house-number.ts";
import { isOtherNumber } from "../../address/other-numbers.ts";
import { endOfUnit } from "../../address/postal-parts.ts";
import { continues, keyAt, keysIn, startsWithDigit, type TokenRange, textOf } from "../../address/tokens.ts";
import { streetEnds } from "../read/street-bounds.ts";
import type { Query } from "../read/tail.ts";
import { PENALTY } from "../score/penalties.ts";

/** One of the addresses of a text. Its range takes in whatever follows it, up to the next. */
export interface ListedAddress extends TokenRange {
  /** What to look up. For one of several numbers on a street, it has the street too. */
  text: string;
  /** The token at which its unit or town would start. */
  tailAt: number;
}

/** A street with all the numbers that are listed for it. */
interface Line extends TokenRange {
  numbers: TokenRange[];
  street: TokenRange;
}

const SEPARATOR = /[,;/|+\n]/;
const MAX_NAME_TOKENS = 8;

/** The addresses among some tokens: `16 Alder St and 344 Broadway`, `12, 14 & 16 Mill Rd`, `Rua Alfa, 10 e 20`. */
export function listedAddresses(query: Query, within: TokenRange): ListedAddress[] {
  const { text, tokens, gazetteer } = query;
  const { numberFirst, words } = gazetteer.vocabulary;
  const lines: Line[] = [];
  for (let at = within.from; at < within.to; at++) {
    const isOpen = lines.length === 0 || SEPARATOR.test(tokens[at]?.gap ?? "") || words.and.has(keyAt(tokens, at - 1));
    const line = isOpen && (numberFirst ? numbersThenStreet(query, at) : streetThenNumbers(query, at));
    if (!line || line.to > within.to) continue;
    lines.push(line);
    at = line.to - 1;
  }
  const written = ({ from, to }: TokenRange): string => textOf(text, tokens, from, to);
  return lines.flatMap((line, index) => {
    const next = lines[index + 1]?.from ?? within.to;
    const to = words.and.has(keyAt(tokens, next - 1)) ? Math.max(line.to, next - 1) : next;
    const from = index === 0 ? within.from : line.from;
    const [before, after] = [
      text.slice(tokens[from]?.start, tokens[line.from]?.start),
      text.slice(tokens[line.to - 1]?.end, tokens[to - 1]?.end),
    ];
    return line.numbers.map((number) => {
      const address = numberFirst
        ? `${written(number)} ${written(line.street)}`
        : `${written(line.street)}, ${written(number)}`;
      return { from, to, tailAt: line.to, text: before + address + after };
    });
  });
}

/** Whether a text has the two numbers and the joint between them that any list of addresses has. */
export function mayListAddresses({ tokens, gazetteer: { vocabulary } }: Query): boolean {
  let hasNumber = false;
  for (let at = 0; at < tokens.length; at++) {
    const key = keyAt(tokens, at);
    const isNumber = startsWithDigit(key);
    const opens = isNumber
      ? !vocabulary.numberFirst || continues(tokens, at + 1)
      : !vocabulary.numberFirst && vocabulary.sureTypes.has(key);
    if (hasNumber && opens) {
      const isParted = tokens[at]?.gap !== " " && (vocabulary.numberFirst || !isNumber);
      if (isParted || vocabulary.words.and.has(keyAt(tokens, at - 1))) return true;
    }
    hasNumber ||= isNumber;
  }
  return false;
}

function numbersThenStreet(query: Query, from: number): Line | undefined {
  const { tokens, gazetteer } = query;
  const { vocabulary } = gazetteer;
  const first = startsWithDigit(keyAt(tokens, from)) ? readHouseNumber(tokens, from, vocabulary) : undefined;
  if (!first || isOtherNumber(tokens, from, first, vocabulary) || vocabulary.words.between.has(keyAt(tokens, from - 1)))
    return undefined;
  if (continues(tokens, from) && (endOfUnit(tokens, from - 1, vocabulary) ?? 0) > from) return undefined;
  const numbers = numbersAt(query, from);
  const start = numbers.at(-1)?.to ?? from;
  if (
    !continues(tokens, start) ||
    vocabulary.words.and.has(keyAt(tokens, start)) ||
    vocabulary.words.measures.has(keyAt(tokens, start))
  )
    return undefined;
  const limit = tokens.findIndex(
    (token, at) => at > start && (vocabulary.words.and.has(token.key) || token.gap.includes("/")),
  );
  const ends = [
    ...streetEnds(query, start).filter((to) => limit < 0 || to <= limit),
    ...(limit > 0 && limit <= start + MAX_NAME_TOKENS ? [limit] : []),
  ];
  const to =
    ends.find((end) => isKnown(query, start, end)) ??
    ends.find((end) => end > start + 1 && vocabulary.sureTypes.has(keyAt(tokens, end - 1)));
  return to ? { from, to, numbers, street: { from: start, to } } : undefined;
}

function streetThenNumbers(query: Query, from: number): Line | undefined {
  const { tokens, gazetteer } = query;
  const { sureTypes, words } = gazetteer.vocabulary;
  if (!sureTypes.has(keyAt(tokens, from))) return undefined;
  for (let to = from + 2; to <= from + MAX_NAME_TOKENS && continues(tokens, to - 1); to++) {
    const start = words.numberMarks.has(keyAt(tokens, to)) ? to + 1 : to;
    const numbers = start > to || !continues(tokens, to) || isKnown(query, from, to) ? numbersAt(query, start) : [];
    const last = numbers.at(-1);
    if (last) return { from, to: last.to, numbers, street: { from, to } };
  }
  return undefined;
}

/** With no "and" in it, `12, 14` is a flat and its house, and only the first number is taken. */
function numbersAt({ tokens, gazetteer: { vocabulary } }: Query, from: number): TokenRange[] {
  const numbers: TokenRange[] = [];
  let listed = 1;
  for (let at = from; startsWithDigit(keyAt(tokens, at)); ) {
    const to = readHouseNumber(tokens, at, vocabulary)?.to;
    if (!to) break;
    numbers.push({ from: at, to });
    if (at > from && vocabulary.words.and.has(keyAt(tokens, at - 1))) listed = numbers.length;
    if (vocabulary.words.and.has(keyAt(tokens, to))) at = to + 1;
    else if (tokens[to]?.gap.trim() === ",") at = to;
    else break;
  }
  return numbers.slice(0, listed);
}

function isKnown({ tokens, gazetteer }: Query, from: number, to: number): boolean {
  return gazetteer.streets.find(keysIn(tokens, from, to), false).some(({ penalty }) => penalty <= PENALTY.missingType);
}
