import { readHouseNumber, withLooseLetter } from "./house-number.ts";
import type { Parts } from "./parts.ts";
import { endOfBox, endOfUnit } from "./postal-parts.ts";
import { endOfStreet } from "./street-end.ts";
import { joinedTypeOf } from "./street-name.ts";
import { continues, endOfPart, keyAt, keysIn, startOfPart, startsWithDigit, type Token } from "./tokens.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** `12 Mill Rd`, `100 block of Mill Rd`, `Mill Rd & Elm St`, or a street alone. */
export function splitNumberFirst(tokens: Token[], vocabulary: Vocabulary, end: Parts): Parts | undefined {
  const hasTown = end.state !== undefined || end.postcode !== undefined;
  for (let at = 0; at < tokens.length; at++) {
    const other = endOfBox(tokens, at, vocabulary) ?? endOfUnit(tokens, at, vocabulary);
    // The number after "#" or "North Tower" is the house's when a street follows it.
    if (other) at = other - (other > at + 1 && opensStreet(tokens, other - 1, vocabulary) ? 2 : 1);
    const number = other ? undefined : readHouseNumber(tokens, at, vocabulary);
    if (!number || number.to >= tokens.length || !mayOpenAddress(tokens, at, number.to, vocabulary)) continue;
    if (isBuildingsName(tokens, number.to, vocabulary)) continue;
    const block = vocabulary.phrases.blocks.at(tokens, number.to);
    const lettered = withLooseLetter(number, tokens);
    const isLettered =
      lettered && !vocabulary.directions.has(lettered.suffix) && opensName(tokens, lettered.to, vocabulary);
    const numberEnd = isLettered ? lettered.to : number.to;
    const from = block?.to ?? numberEnd;
    if (from >= tokens.length) continue;
    const street = { from, to: endOfStreet(tokens, from, vocabulary, hasTown) };
    return { [block ? "block" : "houseNumber"]: { from: at, to: numberEnd }, street };
  }
  return splitUnnumbered(tokens, vocabulary, hasTown);
}

/** `Rua do Moinho, 12`, `Mühlenweg 4`. */
export function splitStreetFirst(tokens: Token[], vocabulary: Vocabulary): Parts | undefined {
  const typeAt = tokens.findIndex(({ key }) => vocabulary.sureTypes.has(key) || joinedTypeOf(key, vocabulary));
  const isLeading = vocabulary.typeFirst && typeAt >= 0;
  for (let at = isLeading ? typeAt + 2 : Math.max(typeAt + 1, 1); at < tokens.length; at++) {
    const isNone = keyAt(tokens, at) === "sn" || (keyAt(tokens, at) === "s" && tokens[at + 1]?.gap === "/");
    const number = startsWithDigit(keyAt(tokens, at)) ? readHouseNumber(tokens, at, vocabulary) : undefined;
    const isInName = number && continues(tokens, at) && vocabulary.words.particles.has(keyAt(tokens, number.to));
    if (!isNone && (!number || isInName || endOfUnit(tokens, at - 1, vocabulary))) continue;
    const to = vocabulary.words.numberMarks.has(keyAt(tokens, at - 1)) && at > 1 ? at - 1 : at;
    const from = isLeading ? typeAt : startOfName(tokens, to, vocabulary);
    if (endOfPart(tokens, from) < to) break;
    const lettered = number && !continues(tokens, number.to + 1) ? withLooseLetter(number, tokens) : undefined;
    const numberEnd = (lettered ?? number)?.to ?? at + (keyAt(tokens, at) === "s" ? 2 : 1);
    return { street: { from, to }, houseNumber: { from: at, to: numberEnd } };
  }
  const isNumbered = startsWithDigit(keyAt(tokens, 0));
  return typeAt >= 0 && !isNumbered && !vocabulary.numberFirst ? splitUnnumbered(tokens, vocabulary, false) : undefined;
}

/** A word that holds its own type is the whole name, unless hyphens or an adjective lead into it. */
function startOfName(tokens: Token[], to: number, vocabulary: Vocabulary): number {
  const partStart = startOfPart(tokens, to - 1);
  const isWhole = joinedTypeOf(keyAt(tokens, to - 1), vocabulary) && tokens[to - 1]?.gap !== "-";
  return isWhole && to - partStart > 2 ? to - 1 : partStart;
}

function mayOpenAddress(tokens: Token[], at: number, to: number, vocabulary: Vocabulary): boolean {
  if (continues(tokens, at) && vocabulary.words.routes.has(keyAt(tokens, at - 1))) return false;
  if (endOfBox(tokens, to, vocabulary) || (!continues(tokens, to) && at > startOfPart(tokens, at))) return false;
  if (startsWithDigit(keyAt(tokens, at))) return true;
  return (
    at === 0 &&
    (/\d/.test(keyAt(tokens, 0)) ||
      tokens.slice(2, endOfPart(tokens, 0)).some(({ key }) => vocabulary.sureTypes.has(key)))
  );
}

/** Whether a number has a name and a sure type after it. */
function opensStreet(tokens: Token[], at: number, vocabulary: Vocabulary): boolean {
  if (!/^\d+$/.test(keyAt(tokens, at)) || /^\d+[a-z]?$/.test(keyAt(tokens, at + 1)) || !continues(tokens, at + 1))
    return false;
  const words = keysIn(tokens, at + 1, endOfPart(tokens, at));
  return (
    words[0] === "broadway" ||
    words.slice(1).some((word) => vocabulary.sureTypes.has(word) && word !== "st") ||
    words.at(-1) === "st" ||
    (words.at(-2) === "st" && vocabulary.directions.has(words.at(-1) ?? ""))
  );
}

/** The `1 Harbor Center` of `1 Harbor Center, 505 Mill Rd`. */
function isBuildingsName(tokens: Token[], from: number, vocabulary: Vocabulary): boolean {
  const next = tokens.findIndex(({ key }, at) => at > from && /^\d+$/.test(key));
  const type = vocabulary.types.get(keyAt(tokens, next - 1)) ?? "";
  return /^(center|plaza|square|place|park|mall)$/.test(type) && opensStreet(tokens, next, vocabulary);
}

/** Whether a name and its type follow, so that a letter before them is no part of the street. */
function opensName(tokens: Token[], at: number, vocabulary: Vocabulary): boolean {
  const word = keyAt(tokens, at);
  const isName = word.length > 3 && !vocabulary.types.has(word) && !startsWithDigit(word);
  const isDirection = vocabulary.directions.has(word) && !startsWithDigit(keyAt(tokens, at + 1));
  return (isName || isDirection) && continues(tokens, at) && continues(tokens, at + 1);
}

function splitUnnumbered(tokens: Token[], vocabulary: Vocabulary, hasTown: boolean): Parts | undefined {
  for (let from = 0; from < tokens.length; from = endOfPart(tokens, from)) {
    if (endOfBox(tokens, from, vocabulary) || endOfUnit(tokens, from, vocabulary)) continue;
    const partEnd = endOfPart(tokens, from);
    const words = tokens.slice(from, partEnd).map(({ key }) => key);
    const isTyped = words.some((word, at) => isStreetWord(word, at, words, vocabulary));
    for (let at = from + 1; at < partEnd - 1; at++) {
      const joiner = vocabulary.phrases.crossings.at(tokens, at);
      if (!joiner || joiner.to >= partEnd || !(isTyped || words.length === 3)) continue;
      if (vocabulary.typeFirst && !vocabulary.sureTypes.has(keyAt(tokens, joiner.to))) continue;
      return {
        street: { from, to: at },
        crossStreet: { from: joiner.to, to: endOfStreet(tokens, joiner.to, vocabulary, hasTown) },
      };
    }
    if (isTyped) return { street: { from, to: endOfStreet(tokens, from, vocabulary, hasTown) } };
  }
  return undefined;
}

function isStreetWord(word: string, at: number, words: string[], vocabulary: Vocabulary): boolean {
  if (joinedTypeOf(word, vocabulary)) return true;
  if (vocabulary.typeFirst) return at === 0 && vocabulary.types.has(word);
  const isRoute = vocabulary.words.routes.has(word) && startsWithDigit(words[at + 1] ?? "");
  return isRoute || (vocabulary.sureTypes.has(word) && (at > 0 || word.length > 2) && words.length > 1);
}
