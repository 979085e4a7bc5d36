import type { Parts } from "./parts.ts";
import { endOfBox, endOfPostcode, endOfUnit } from "./postal-parts.ts";
import { continues, keyAt, startOfPart, startsWithDigit, type Token, type TokenRange } from "./tokens.ts";
import type { Vocabulary } from "./vocabulary.ts";

const MAX_PART_TOKENS = 4;

/** Takes the country, postcode and state off the end of an address, and says at which token they start. */
export function splitPostalEnd(tokens: Token[], vocabulary: Vocabulary): { parts: Parts; from: number } {
  const parts: Parts = {};
  let end = tokens.length;
  const take = (name: keyof Parts, range: TokenRange | undefined): void => {
    if (!range || parts[name]) return;
    parts[name] = range;
    end = range.from;
  };
  const country = endingAt(end, (at) => vocabulary.countryNames.at(tokens, at)?.to);
  take("country", country && country.from > 0 && keyAt(tokens, country.from - 1) !== "new" ? country : undefined);
  take("postcode", postcodeEndingAt(tokens, end, vocabulary));
  if (parts.postcode && /^(cep|cp|zip)$/.test(keyAt(tokens, end - 1))) end--;
  take("state", stateEndingAt(tokens, end, vocabulary, parts.postcode !== undefined));
  if (parts.postcode) return { parts, from: end };
  // "10115 Berlin"
  let townAt = end;
  while (townAt > startOfPart(tokens, end - 1) && !/\d/.test(keyAt(tokens, townAt - 1))) townAt--;
  const postcode = townAt < end ? postcodeEndingAt(tokens, townAt, vocabulary) : undefined;
  const isStreet = tokens.slice(townAt, end).some(({ key }) => vocabulary.types.has(key));
  if (postcode && postcode.from > 1 && !isStreet && tokens.slice(0, postcode.from).some(({ key }) => /\d/.test(key))) {
    take("city", { from: townAt, to: end });
    take("postcode", postcode);
  }
  return { parts, from: end };
}

/** The longest part that ends before a token. */
function endingAt(to: number, endOf: (at: number) => number | undefined): TokenRange | undefined {
  for (let from = Math.max(0, to - MAX_PART_TOKENS); from < to; from++) if (endOf(from) === to) return { from, to };
  return undefined;
}

function postcodeEndingAt(tokens: Token[], to: number, vocabulary: Vocabulary): TokenRange | undefined {
  const found = endingAt(to, (at) => endOfPostcode(tokens, at, vocabulary));
  if (found) {
    const isLabel = endingAt(to, (at) => endOfBox(tokens, at, vocabulary) ?? endOfUnit(tokens, at, vocabulary));
    const followsState = vocabulary.regions.has(keyAt(tokens, found.from - 1));
    const isHouse =
      !vocabulary.numberFirst &&
      found.to - found.from === 1 &&
      !tokens.slice(0, found.from).some(({ key }) => /\d/.test(key));
    return (isLabel && !followsState) || (isHouse && found.from > 0 && keyAt(tokens, found.from).length < 5)
      ? undefined
      : found;
  }
  // After a state, digits are a postcode even when some are lost.
  const from = tokens[to - 1]?.gap === "-" ? to - 2 : to - 1;
  const isDamaged = /^\d{3,9}$/.test(keyAt(tokens, from)) && stateEndingAt(tokens, from, vocabulary, false);
  return isDamaged && !endOfUnit(tokens, from - 1, vocabulary) ? { from, to } : undefined;
}

/** `CT`, `NE` and `Washington` are states only where a street would not have them. */
function stateEndingAt(
  tokens: Token[],
  to: number,
  vocabulary: Vocabulary,
  hasPostcode: boolean,
): TokenRange | undefined {
  const found = endingAt(to, (at) => vocabulary.regions.at(tokens, at)?.to);
  if (!found) return undefined;
  if (found.from === 0) return hasPostcode ? found : undefined;
  const word = keyAt(tokens, found.from);
  const before = keyAt(tokens, found.from - 1);
  const isAffix = vocabulary.types.has(word) || vocabulary.directions.has(word) || vocabulary.words.floors.has(word);
  if (!continues(tokens, found.from)) {
    const followsStreet = vocabulary.sureTypes.has(before) || startsWithDigit(before);
    return !hasPostcode && followsStreet && vocabulary.directions.has(word) ? undefined : found;
  }
  if (!vocabulary.numberFirst && !hasPostcode)
    return word.length === 2 && tokens[found.from]?.gap !== " " ? found : undefined;
  if (startsWithDigit(before) || vocabulary.directions.has(before))
    return hasPostcode && !isAffix && word.length === 2 ? found : undefined;
  const earlier = tokens.slice(1, found.from - 1);
  const followsTown =
    startOfPart(tokens, found.from) > 0 || earlier.some(({ key }) => vocabulary.sureTypes.has(key) || /\d/.test(key));
  if (isAffix && (vocabulary.sureTypes.has(before) || vocabulary.numerals.has(before))) return undefined;
  if (isAffix)
    return followsTown || (hasPostcode && (found.from > 2 || !startsWithDigit(keyAt(tokens, 0)))) ? found : undefined;
  return followsTown || hasPostcode || !startsWithDigit(keyAt(tokens, 0)) || found.from > 2 ? found : undefined;
}
