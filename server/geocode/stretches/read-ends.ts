import { endOfDistance } from "../../address/distances.ts";
import { continues, keyAt, keysIn, startsWithDigit, type TokenRange, textOf } from "../../address/tokens.ts";
import { type Query, tailAt } from "../read/tail.ts";
import { PENALTY } from "../score/penalties.ts";
import type { End, Names } from "./stretch-reading.ts";

export const MAX_NAME_TOKENS = 10;
/** A corner may be given by all the streets that meet there. */
export const MAX_END_TOKENS = 24;
/** A smaller number with nothing to mark it is more likely an hour or a day. */
const MIN_UNMARKED_NUMBER = 32;

/** The end that is all of some tokens. */
export function endIn(query: Query, range: TokenRange, mayGuess: boolean): End {
  const from = afterFillers(query, range.from, range.to);
  let to = from + 1;
  while (to < range.to && continues(query.tokens, to)) to++;
  const known = (forgiving: boolean): End | undefined => knownEnd(query, range.from, { from, to }, forgiving);
  return known(false) ?? (mayGuess ? known(true) : undefined) ?? unknownEnd(query, range);
}

/** The end that starts at a token, with other words after it: the longest that the town knows. */
export function endFrom(query: Query, start: number, mayGuess: boolean): { end: End; to: number } {
  const { tokens } = query;
  const from = afterFillers(query, start, tokens.length);
  let limit = from + 1;
  for (let words = 1; limit < from + MAX_END_TOKENS && continues(tokens, limit) && words < MAX_NAME_TOKENS; limit++)
    words = isSlash(query, limit) ? 1 : words + 1;
  for (const forgiving of mayGuess ? [false, true] : [false]) {
    for (let to = Math.min(limit, tokens.length); to > from; to--) {
      const end = mayEndAt(query, to, forgiving) && knownEnd(query, start, { from, to }, forgiving, true);
      if (end) return { end, to };
    }
  }
  return { end: unknownEnd(query, { from: start, to: limit }), to: Math.min(limit, tokens.length) };
}

/** The names in some tokens, if the town knows any of them. */
export function namesIn(query: Query, { from, to }: TokenRange, forgiving: boolean): Names | undefined {
  const names = splitAtSlashes(query, { from, to });
  return names.some((name) => isStreet(query, name, forgiving)) ? names : undefined;
}

export function isSlash({ tokens }: Query, at: number): boolean {
  return /[/\\]/.test(tokens[at]?.gap ?? "");
}

/** Whether a token goes on with a number that is spelt out: `Rua Trinta e Seis`. */
export function isWithinNumber({ tokens, gazetteer: { vocabulary } }: Query, at: number): boolean {
  const next = vocabulary.typeFirst && vocabulary.words.and.has(keyAt(tokens, at)) ? at + 1 : at;
  const [before, after] = [at - 1, next].map((index) =>
    startsWithDigit(keyAt(tokens, index)) ? 0 : Number(vocabulary.numerals.get(keyAt(tokens, index))),
  );
  return continues(tokens, at) && Boolean(before && after) && (next === at || (before ?? 0) >= 20);
}

function knownEnd(query: Query, start: number, range: TokenRange, forgiving: boolean, isOpen = false): End | undefined {
  const { text, tokens, gazetteer } = query;
  const { phrases, words } = gazetteer.vocabulary;
  const { from, to } = range;
  const written = textOf(text, tokens, from, to);
  if (phrases.deadEnds.at(tokens, from)?.to === to) return { kind: "dead-end", written };
  if (isTownLimit(query, range)) return { kind: "town-limit", written };
  const isMarked = from > start && words.numberMarks.has(keyAt(tokens, from - 1));
  const keys = keysIn(tokens, from, to);
  const value = to === from + 1 && /^\d+$/.test(keys[0] ?? "") ? Number(keys[0]) : undefined;
  if (value !== undefined) {
    if (tokens[to]?.gap === ":" || tokens[from]?.gap === ":" || words.measures.has(keyAt(tokens, to))) return undefined;
    const isNumber = isMarked || !isStreet(query, keys, false);
    if (isNumber) return { kind: "number", value, written: isMarked || value >= MIN_UNMARKED_NUMBER ? written : "" };
  }
  if (keys.some((_, at) => endOfDistance(tokens, from + at, gazetteer.vocabulary))) return undefined;
  const names = namesIn(query, range, forgiving);
  // Where other words follow, only the last name can show where the end stops.
  const isBounded = !isOpen || !continues(tokens, to) || isStreet(query, names?.at(-1) ?? [], forgiving);
  if (names && isBounded) return { kind: "streets", names, written };
  const isPlace =
    !forgiving || !isOpen ? gazetteer.places.find(keys).some(({ penalty }) => penalty <= PENALTY.placeKind) : false;
  return isPlace && keys.length > 1 ? { kind: "place", name: keys, written } : undefined;
}

/** `the city line`, `the Southby town line`, `Southby line`. */
function isTownLimit({ tokens, gazetteer: { vocabulary } }: Query, { from, to }: TokenRange): boolean {
  const { townLimits } = vocabulary.phrases;
  if (townLimits.at(tokens, from)?.to === to) return true;
  const isNamed = (at: number): boolean => at < to && townLimits.at(tokens, at)?.to === to;
  return (
    !keysIn(tokens, from, to).some((key) => vocabulary.sureTypes.has(key)) && (isNamed(from + 1) || isNamed(from + 2))
  );
}

function unknownEnd({ text, tokens }: Query, { from, to }: TokenRange): End {
  return { kind: "unknown", written: textOf(text, tokens, from, Math.min(to, tokens.length)) };
}

/** `Oak` is not the end in `to Oak Hill Road`, even where the town has only an Oak Street. */
function mayEndAt(query: Query, to: number, forgiving: boolean): boolean {
  const { text, tokens, gazetteer } = query;
  const { sureTypes, directions, words, typeFirst } = gazetteer.vocabulary;
  const [last, next] = [keyAt(tokens, to - 1), keyAt(tokens, to)];
  if (last === "&" || (words.particles.has(last) && last.length > 1)) return false;
  if (!continues(tokens, to) || /[.!?]\s/.test(tokens[to]?.gap ?? "")) return true;
  if (isSlash(query, to) || isWithinNumber(query, to) || (!typeFirst && sureTypes.has(next))) return false;
  if (!typeFirst && (sureTypes.has(last) || (directions.has(last) && sureTypes.has(keyAt(tokens, to - 2)))))
    return true;
  const isLower = (at: number): boolean => /\p{Ll}/u.test(text.charAt(tokens[at]?.start ?? 0));
  if (forgiving) return isLower(to) && !isLower(to - 1) && !words.particles.has(next);
  const runsOn =
    words.particles.has(next) &&
    typeFirst &&
    !words.and.has(next) &&
    !isLower(to + 1) &&
    /\p{L}/u.test(keyAt(tokens, to + 1));
  const isTypedLater = !typeFirst && continues(tokens, to + 1) && sureTypes.has(keyAt(tokens, to + 1));
  const isGrammar = tailAt(query, to) !== undefined || words.measures.has(next);
  return !runsOn && (isGrammar || (!isTypedLater && (isLower(to) || !/\p{Ll}/u.test(text))));
}

function splitAtSlashes(query: Query, { from, to }: TokenRange): Names {
  const names: Names = [];
  for (let at = from; at < to; at++) {
    if (at === from || isSlash(query, at)) names.push([]);
    names.at(-1)?.push(keyAt(query.tokens, at));
  }
  return names;
}

function isStreet({ gazetteer }: Query, name: string[], forgiving: boolean): boolean {
  const matches = name.length > 0 && name.length <= MAX_NAME_TOKENS ? gazetteer.streets.find(name, forgiving) : [];
  // Only a type that agrees bears out a guess at the name.
  return matches.some(({ penalty }) => penalty <= (forgiving ? PENALTY.sameStem : PENALTY.commonTypeInName - 0.01));
}

/** `its intersection with`, `a esquina com a`, `No.` */
function afterFillers({ tokens, gazetteer: { vocabulary } }: Query, from: number, limit: number): number {
  const { endFillers, numberMarks } = vocabulary.words;
  const isFiller = (at: number): boolean => {
    const [word, next] = [keyAt(tokens, at), keyAt(tokens, at + 1)];
    if (numberMarks.has(word) && /^\d+$/.test(next)) return true;
    return endFillers.has(word) && (vocabulary.typeFirst || !vocabulary.sureTypes.has(next));
  };
  let at = from;
  while (at + 1 < limit && isFiller(at) && continues(tokens, at + 1)) at++;
  return at;
}
