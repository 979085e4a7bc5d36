import { MAX_ADDRESS_LENGTH } from "../model/town/geocoding.ts";
import type { ParsedAddress, Parts } from "./parts.ts";
import { splitPostalEnd } from "./postal-end.ts";
import { endOfBox, endOfUnit } from "./postal-parts.ts";
import { splitNumberFirst, splitStreetFirst } from "./street-line.ts";
import { joinedTypeOf } from "./street-name.ts";
import { keyAt, startsWithDigit, type Token, type TokenRange, textOf, tokenise } from "./tokens.ts";
import { type Vocabulary, vocabulariesFor } from "./vocabulary.ts";

const ORDER = "place houseNumber block street crossStreet unit poBox district city state postcode country".split(
  " ",
) as (keyof Parts)[];

/**
 * Splits an address into its parts, with no reference to go by. With no country, the words show the language. A text
 * over the limit has no parts.
 */
export function parseAddress(text: string, options: { country?: string } = {}): ParsedAddress {
  if (text.length > MAX_ADDRESS_LENGTH) return {};
  const all = tokenise(text);
  const vocabulary = likeliest(all, vocabulariesFor(options.country));
  const end = splitPostalEnd(all, vocabulary);
  const tokens = all.slice(0, end.from);
  // In a language with no vocabulary here, the order of name and number is all there is to go by.
  const isForeign =
    !options.country && !startsWithDigit(keyAt(tokens, 0)) && !tokens.some(({ key }) => vocabulary.types.has(key));
  const line =
    vocabulary.numberFirst && !(isForeign && !endOfBox(tokens, 0, vocabulary) && !endOfUnit(tokens, 0, vocabulary))
      ? splitNumberFirst(tokens, vocabulary, end.parts)
      : (splitStreetFirst(tokens, vocabulary) ?? splitNumberFirst(tokens, vocabulary, end.parts));
  const parts = { ...splitRest(tokens, vocabulary, line ?? {}, end.parts), ...line, ...end.parts };
  return Object.fromEntries(ORDER.flatMap((name) => (parts[name] ? [[name, asTyped(text, all, parts[name])]] : [])));
}

/** With the dot of a closing abbreviation. */
function asTyped(text: string, tokens: Token[], { from, to }: TokenRange): string {
  const last = tokens[to - 1] as Token;
  return (
    textOf(text, tokens, from, to) +
    (text[last.end] === "." && last.key.length <= 4 && !startsWithDigit(last.key) ? "." : "")
  );
}

function likeliest(tokens: Token[], vocabularies: Vocabulary[]): Vocabulary {
  const scores = vocabularies.map((vocabulary) => {
    let score = 0;
    for (const [at, { key, opensPart }] of tokens.entries()) {
      const opensName = !tokens[at + 1]?.opensPart && at + 1 < tokens.length;
      const before = keyAt(tokens, at - 1);
      const followsName = !opensPart && !/^\d+$/.test(before) && !vocabulary.words.numberSuffixes.has(before);
      const isInPlace = vocabulary.typeFirst
        ? opensName && (!followsName || tokens[at + 1]?.gap !== " " || key.length > 3)
        : !opensPart;
      const fitsOrder = vocabulary.numberFirst === startsWithDigit(keyAt(tokens, 0));
      if ((vocabulary.sureTypes.has(key) && isInPlace) || joinedTypeOf(key, vocabulary)) {
        score = Math.max(score, (followsName === vocabulary.typeFirst ? 1 : 2) + (fitsOrder ? 0.5 : 0));
      }
    }
    return score + (tokens.some((_, at) => vocabulary.countryNames.at(tokens, at)?.to === tokens.length) ? 2 : 0);
  });
  return vocabularies[scores.indexOf(Math.max(...scores))] as Vocabulary;
}

/** Around the street line lie units and boxes, a place's name before it, and the district and town after it. */
function splitRest(tokens: Token[], vocabulary: Vocabulary, line: Parts, end: Parts): Parts {
  const ranges = Object.values(line);
  const [lineFrom, lineTo] = [Math.min(...ranges.map(({ from }) => from)), Math.max(0, ...ranges.map(({ to }) => to))];
  const parts: Parts = {};
  const runs: TokenRange[] = [];
  for (let at = 0; at < tokens.length; ) {
    if (at === lineFrom) at = lineTo;
    const boxEnd = endOfBox(tokens, at, vocabulary);
    const unitEnd =
      endOfUnit(tokens, at, vocabulary) ?? endOfBareLabel(tokens, at, at === lineTo || at === parts.unit?.to, end);
    const to = Math.min(boxEnd ?? unitEnd ?? at + 1, at < lineFrom ? lineFrom : tokens.length);
    if (boxEnd) parts.poBox = extended(parts.poBox, at, to);
    else if (unitEnd) parts.unit = extended(parts.unit, at, to);
    else if (runs.at(-1)?.to === at && !tokens[at]?.opensPart) (runs.at(-1) as TokenRange).to = to;
    else if (at < tokens.length) runs.push({ from: at, to });
    at = Math.max(to, at + 1);
  }
  const firstAfter = ranges.length
    ? lineTo
    : (parts.poBox?.to ?? parts.unit?.to ?? (end.state || end.postcode ? 0 : Infinity));
  const after = runs.filter(({ from }) => from >= firstAfter);
  const mayBeTown = end.state !== undefined || !isBuilding(tokens, after.at(-1), vocabulary);
  const city = end.city || !mayBeTown ? undefined : after.pop();
  const district = ranges.length && mayBeTown ? after.pop() : undefined;
  const place = runs.find((run) => run !== city && run !== district);
  return { ...parts, ...(place && { place }), ...(district && { district }), ...(city && { city }) };
}

function isBuilding(tokens: Token[], run: TokenRange | undefined, { sureTypes, words }: Vocabulary): boolean {
  const last = run && run.to - run.from > 1 ? keyAt(tokens, run.to - 1) : "";
  return sureTypes.has(last) || words.venues.has(last);
}

function extended(range: TokenRange | undefined, from: number, to: number): TokenRange {
  return !range || range.to === from ? { from: range?.from ?? from, to } : range;
}

/** The `4B` of `12 Mill Rd 4B`, or the `St 200` that stands for a suite. */
function endOfBareLabel(tokens: Token[], at: number, followsLine: boolean, end: Parts): number | undefined {
  if (!followsLine || at === 0 || at >= tokens.length) return undefined;
  const word = keyAt(tokens, at);
  const isTag = word.length <= 3 && !startsWithDigit(word);
  if (isTag && /\d/.test(keyAt(tokens, at + 1)) && !tokens[at + 1]?.opensPart) return at + 2;
  const isLast = at + 1 === tokens.length || tokens[at + 1]?.opensPart;
  if (/\d/.test(word)) return tokens[at + 1]?.gap === "-" ? at + 2 : at + 1;
  return isLast && word.length <= (end.state ? 1 : 2) ? at + 1 : undefined;
}
