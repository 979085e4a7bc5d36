import { readHouseNumber } from "../../address/house-number.ts";
import { continues, keyAt, startsWithDigit, type TokenRange } from "../../address/tokens.ts";
import type { Query } from "../read/tail.ts";
import { endFrom, endIn, isSlash, isWithinNumber, MAX_END_TOKENS, MAX_NAME_TOKENS, namesIn } from "./read-ends.ts";
import type { End, Names, StretchReading } from "./stretch-reading.ts";

type Street = TokenRange & { names: Names };

/** How the two ends are brought in: by `between`, `from` or a colon, or by a mere comma or bracket. */
interface Opening extends TokenRange {
  isWorded: boolean;
}

/** `Mill Rd will be closed to all through traffic from…` */
const MAX_WORDS_BEFORE_ENDS = 12;
/** Up to so many numbers are one building's. */
const MAX_BUILDING_SPAN = 20;
/** From so many on, they are a block's at least. */
const MIN_BLOCK_SPAN = 98;
const NUMBERS_IN_BLOCK = 100;
const DASH = /^ ?[-–—] ?$/;

/** Where a text names stretches of the town's streets: `A from B to C`, `A between B and C`, `A: B to C`, `100-400 A`. */
export function findStretches(query: Query): StretchReading[] {
  const found: StretchReading[] = [];
  for (let at = 1; at < query.tokens.length; at++) {
    const first = readingAt(query, at, found.at(-1));
    if (!first) continue;
    // The "and" of a name looks like the one between the ends: `between Lewis and Clark Way and Elm St`.
    let reading = first;
    for (let next = at + 1; !isSure(query, reading) && next <= at + MAX_NAME_TOKENS; next++) {
      const later = readingAt(query, next, found.at(-1));
      if (later?.from === first.from && isSure(query, later)) reading = later;
    }
    found.push(withRemarks(query, reading));
    at = found.at(-1)?.to ?? at;
  }
  return found;
}

/** The stretch whose ends are joined at a token, or by a dash before it. */
function readingAt(query: Query, at: number, last?: StretchReading): StretchReading | undefined {
  const { until, and } = query.gazetteer.vocabulary.words;
  const { key = "", gap = "" } = query.tokens[at] ?? {};
  const isDash = gap !== " " && gap !== ", " && DASH.test(gap);
  if (!isDash && !until.has(key) && !and.has(key)) return undefined;
  const joint = { from: at, to: isDash ? at : at + 1 };
  const reading = numbersThenStreet(query, joint) ?? aroundJoint(query, joint, last);
  return reading && reading.from >= (last?.to ?? 0) ? reading : undefined;
}

function isSure({ gazetteer: { streets } }: Query, { ends }: StretchReading): boolean {
  return ends.every((end) =>
    end.kind === "streets" ? end.names.some((name) => streets.find(name, false).length) : end.kind !== "unknown",
  );
}

function aroundJoint(query: Query, joint: TokenRange, last?: StretchReading): StretchReading | undefined {
  if (isWithinName(query, joint) || isWithinNumber(query, joint.from)) return undefined;
  const limit = last?.to ?? 0;
  for (const opening of openingsBefore(query, joint, limit)) {
    // A misspelt name is looked for only beside one that is spelt right: most "from" and "to" in prose are neither.
    const known = streetBefore(query, opening, limit, false);
    const mayGuess = known !== undefined && opening.isWorded;
    const first = endIn(query, { from: opening.to, to: joint.from }, mayGuess);
    if (first.kind === "unknown" && !opening.isWorded) continue;
    const { end: second, to } = endFrom(query, joint.to, known !== undefined);
    const ends: [End, End] = [first, second];
    if (!areEnds(ends, opening)) continue;
    const before = known ?? streetBefore(query, opening, limit, true);
    const street = before ?? streetAfter(query, to);
    if (street && hasHouseNumber(query, street)) return undefined;
    if (street) return { on: street.names, ends, from: before?.from ?? opening.from, to: Math.max(to, street.to) };
    // "Mill Rd from A to B, and from C to D"
    if (last && opening.isWorded && opening.from <= last.to + 1) return { on: last.on, ends, from: opening.from, to };
  }
  return undefined;
}

/** A hyphen with no spaces parts two ends only after a street's type, or between numbers: not in `I-280` or `Wilkes-Barre`. */
function isWithinName({ tokens, gazetteer: { vocabulary } }: Query, { from, to }: TokenRange): boolean {
  const before = keyAt(tokens, from - 1);
  return (
    from === to &&
    tokens[from]?.gap === "-" &&
    !vocabulary.sureTypes.has(before) &&
    !(vocabulary.numberFirst && startsWithDigit(before))
  );
}

function areEnds([first, second]: [End, End], { isWorded }: Opening): boolean {
  if (first.kind === "number" && second.kind === "number")
    return Boolean(first.written || second.written) && Math.abs(first.value - second.value) > MAX_BUILDING_SPAN;
  const isKnown = ({ kind, written }: End): boolean => kind !== "unknown" && written !== "";
  const hasStreet = [first, second].some(({ kind }) => kind === "streets");
  return hasStreet && (isWorded || (isKnown(first) && isKnown(second)));
}

/** The nearest first. In Portuguese, the word for `from` also stands inside names. */
function openingsBefore({ tokens, gazetteer: { vocabulary } }: Query, joint: TokenRange, limit: number): Opening[] {
  const { between, since, and } = vocabulary.words;
  const isDash = joint.from === joint.to;
  const isAnd = !isDash && and.has(keyAt(tokens, joint.from));
  const openings: Opening[] = [];
  for (let at = joint.from - 1; at >= Math.max(limit, joint.from - MAX_END_TOKENS); at--) {
    const word = keyAt(tokens, at);
    // "b/w", "b/t"
    const isShort = /^[wt]$/.test(word) && tokens[at]?.gap === "/" && keyAt(tokens, at - 1) === "b";
    if ((between.has(word) || isShort || (since.has(word) && !isAnd)) && at + 1 < joint.from)
      openings.push({ from: isShort ? at - 1 : at, to: at + 1, isWorded: true });
    if (continues(tokens, at)) continue;
    if (at > 0 && !isAnd && (!isDash || /[:(]/.test(tokens[at]?.gap ?? "")))
      openings.push({ from: at, to: at, isWorded: !isDash && tokens[at]?.gap.includes(":") === true });
    if (!between.has(keyAt(tokens, at - 1)) && !since.has(keyAt(tokens, at - 1))) break;
  }
  return openings;
}

/** The street that is named last before the ends, in their sentence. With words between, it must show itself to be one. */
function streetBefore(query: Query, opening: Opening, limit: number, mayGuess: boolean): Street | undefined {
  const { tokens, gazetteer } = query;
  const lowest = Math.max(limit + 1, opening.from - MAX_WORDS_BEFORE_ENDS);
  for (let to = opening.from; to >= lowest; to--) {
    const isNext = to === opening.from;
    const street = streetUpTo(query, to, limit, isNext && mayGuess);
    if (street && (isNext || isPlainlyStreet(query, street))) return street;
    // A street that the town lacks is not to be passed over for an earlier one.
    if (gazetteer.vocabulary.sureTypes.has(keyAt(tokens, to - 1)) && (isNext || isCapitalised(query, to - 1))) break;
    if (/[.!?;]\s|\n/.test(tokens[to - 1]?.gap ?? "") && isCapitalised(query, to - 1)) break;
  }
  return undefined;
}

/** The longest name that ends before a token. */
function streetUpTo(query: Query, to: number, limit: number, mayGuess: boolean): Street | undefined {
  const { tokens, gazetteer } = query;
  const { and, particles } = gazetteer.vocabulary.words;
  if (and.has(keyAt(tokens, to - 1))) return undefined;
  let first = to - 1;
  for (
    let words = 1;
    first > limit && continues(tokens, first) && words < MAX_NAME_TOKENS && to - first < MAX_END_TOKENS;
    first--
  )
    words = isSlash(query, first) ? 1 : words + 1;
  for (const forgiving of mayGuess ? [false, true] : [false]) {
    for (let from = first; from < to; from++) {
      const opener = keyAt(tokens, from);
      let slash = from + 1;
      while (slash < to && !isSlash(query, slash)) slash++;
      // Of several names, the first must be known, or the words before it would be taken in.
      const isBounded = slash === to || from === 0 || namesIn(query, { from, to: slash }, forgiving);
      const names =
        !and.has(opener) &&
        (from === first || !particles.has(opener)) &&
        isBounded &&
        namesIn(query, { from, to }, forgiving);
      if (names) return { from, to, names };
    }
  }
  return undefined;
}

/** `between B and C on A` */
function streetAfter(query: Query, at: number): Street | undefined {
  if (!query.gazetteer.vocabulary.words.along.has(keyAt(query.tokens, at))) return undefined;
  const { end, to } = endFrom(query, at + 1, true);
  return end.kind === "streets" ? { from: at + 1, to, names: end.names } : undefined;
}

function isPlainlyStreet(query: Query, { from, to, names }: Street): boolean {
  const { tokens, gazetteer, text } = query;
  const { sureTypes, words } = gazetteer.vocabulary;
  if (names.flat().some((key) => sureTypes.has(key)) && to > from + 1) return true;
  const standsAlone = !/\p{Ll}/u.test(text) || !continues(tokens, to) || !isCapitalised(query, to);
  const isWhole = names.every((name) => gazetteer.streets.find(name, false)[0]?.penalty === 0);
  const isSubject = from === 0 || words.along.has(keyAt(tokens, from - 1));
  return (
    isWhole || (isCapitalised(query, from) && standsAlone && isSubject && !words.measures.has(keyAt(tokens, from)))
  );
}

/** `12 Mill Rd, between Elm St and Oak St` is a door, with directions to it. */
function hasHouseNumber({ tokens, gazetteer: { vocabulary } }: Query, { from, to }: Street): boolean {
  if (!vocabulary.numberFirst) {
    const at = vocabulary.words.numberMarks.has(keyAt(tokens, to)) ? to + 1 : to;
    return /^\d+$/.test(keyAt(tokens, at)) && !vocabulary.words.until.has(keyAt(tokens, at + 1));
  }
  const isNumber =
    continues(tokens, from) && tokens[from]?.gap === " " && readHouseNumber(tokens, from - 1, vocabulary);
  return (
    Boolean(isNumber) &&
    startsWithDigit(keyAt(tokens, from - 1)) &&
    !vocabulary.words.labels.has(keyAt(tokens, from - 2))
  );
}

/** `100-400 Mill Rd`, `100 to 400 block of Mill Rd`, `between 100 and 400 Mill Rd`. */
function numbersThenStreet(query: Query, joint: TokenRange): StretchReading | undefined {
  const { tokens, gazetteer } = query;
  const { vocabulary, hasCompoundNumbers } = gazetteer;
  const from = joint.from - 1;
  const [first, last] = [from, joint.to].map((at) =>
    /^\d{1,6}$/.test(keyAt(tokens, at)) ? Number(keyAt(tokens, at)) : Number.NaN,
  ) as [number, number];
  if (!vocabulary.numberFirst || !(last - first > MAX_BUILDING_SPAN) || !continues(tokens, joint.to + 1))
    return undefined;
  const before = keyAt(tokens, from - 1);
  const isDash = joint.from === joint.to;
  if (!isDash && vocabulary.words.and.has(keyAt(tokens, joint.from)) && !vocabulary.words.between.has(before))
    return undefined;
  if (continues(tokens, from) && (vocabulary.phrases.units.has(before) || !/\s|^$/.test(tokens[from]?.gap ?? "")))
    return undefined;
  const block = vocabulary.phrases.blocks.at(tokens, joint.to + 1);
  // A hyphen may also part a flat from its house, or a block from its door.
  if (isDash && !block && (hasCompoundNumbers || vocabulary.countries[0]?.unitLeads)) return undefined;
  const { end, to } = endFrom(query, block?.to ?? joint.to + 1, true);
  if (end.kind !== "streets") return undefined;
  const highest = block && last % NUMBERS_IN_BLOCK === 0 ? last + NUMBERS_IN_BLOCK - 1 : last;
  const isListed = (): boolean =>
    gazetteer.streets
      .find(end.names[0] ?? [], false)
      .some(({ street }) => street.doors.some(({ attributes }) => attributes.number === `${first}-${last}`));
  const isShort = !block && last - first < MIN_BLOCK_SPAN;
  // 121-169 are the doors of one side, where 120-160 and 120-169 are a length of street.
  const isOneSide = isDash && (last - first) % 2 === 0 && (first % 10 !== 0 || last % 10 !== 0);
  if (isShort && isOneSide) return undefined;
  if (!block && isListed()) return undefined;
  return {
    on: end.names,
    ends: [numberEnd(first), numberEnd(highest)],
    from,
    to,
    mayBeBuilding: isShort,
  };
}

/** `(100 - 199) -- WEST --`, `, north side`. */
function withRemarks({ tokens, gazetteer: { vocabulary } }: Query, reading: StretchReading): StretchReading {
  let { to } = reading;
  const isNumber = (at: number): boolean => /^\d+$/.test(keyAt(tokens, at));
  const hasNumbers = tokens[to]?.gap.includes("(") && isNumber(to) && isNumber(to + 1);
  const numbers = hasNumbers
    ? ([to, to + 1].map((at) => numberEnd(Number(keyAt(tokens, at)))) as [End, End])
    : undefined;
  if (numbers) to += 2;
  const side = !continues(tokens, to) && vocabulary.directions.get(keyAt(tokens, to));
  const end = vocabulary.words.sides.has(keyAt(tokens, to + 1)) ? to + 2 : to + 1;
  return side && !continues(tokens, end) && side.length <= "north".length
    ? { ...reading, to: end, numbers, side }
    : { ...reading, to, numbers };
}

function numberEnd(value: number): End {
  return { kind: "number", value, written: String(value) };
}

function isCapitalised({ text, tokens }: Query, at: number): boolean {
  return /[\p{Lu}\d]/u.test(text.charAt(tokens[at]?.start ?? text.length));
}
