import { ordinalDigits, readHouseNumber } from "./house-number.ts";
import { endOfPostcode } from "./postal-parts.ts";
import {
  endOfStreetInProse,
  isCapitalised,
  mayBeHouseNumber,
  type Prose,
  startOfStreetInProse,
} from "./street-in-prose.ts";
import { continues, keyAt, startsWithDigit, type TokenRange, tokenise } from "./tokens.ts";
import { vocabulariesFor } from "./vocabulary.ts";

export interface AddressMention {
  type: "address" | "intersection" | "postcode";
  text: string;
  /** In UTF-16 units. */
  start: number;
  /** Exclusive. */
  end: number;
}

type Finder = (prose: Prose, at: number) => TokenRange | undefined;

const FINDERS: [AddressMention["type"], Finder][] = [
  ["address", numberThenStreet],
  ["address", streetThenNumber],
  ["intersection", crossing],
  ["postcode", postcode],
];
const MAX_LISTED_NUMBERS = 20;

/**
 * Finds street addresses, crossings and postcodes in prose, in order. An address runs from its number to the end of
 * its street, or the other way round, without unit or town. With no country, every language is tried.
 */
export function findAddresses(text: string, options: { country?: string } = {}): AddressMention[] {
  const tokens = tokenise(text);
  const mentions: AddressMention[] = [];
  for (const vocabulary of vocabulariesFor(options.country)) {
    const prose = { text, tokens, vocabulary };
    for (const [type, find] of FINDERS) {
      for (let at = 0; at < tokens.length; at++) {
        const range = find(prose, at);
        if (!range) continue;
        const [start, end] = [tokens[range.from]?.start ?? 0, tokens[range.to - 1]?.end ?? 0];
        mentions.push({ type, text: text.slice(start, end), start, end });
        at = range.to - 1;
      }
    }
  }
  return withoutOverlaps(mentions, text.length);
}

/** Sorts mentions by place. Of two that overlap, the one that was listed first stays. */
export function withoutOverlaps<T extends { start: number; end: number }>(mentions: T[], textLength: number): T[] {
  const taken = new Uint8Array(textLength);
  const kept = mentions.filter(({ start, end }) => {
    if (taken.subarray(start, end).includes(1)) return false;
    taken.fill(1, start, end);
    return true;
  });
  return kept.sort((a, b) => a.start - b.start);
}

/** `12 Mill Rd`, `1240, 1246 and 1250 Weston Road`. */
function numberThenStreet(prose: Prose, at: number): TokenRange | undefined {
  const { tokens, vocabulary } = prose;
  const number = vocabulary.numberFirst ? readHouseNumber(tokens, at, vocabulary) : undefined;
  if (!number || !mayBeHouseNumber(prose, at)) return undefined;
  const gap = tokens[number.to]?.gap ?? "";
  if (!(vocabulary.typeFirst ? /^,?[ \u00a0]+$/ : /^[ \u00a0]+$/).test(gap)) return undefined;
  const street = endOfStreetInProse(prose, vocabulary.phrases.blocks.at(tokens, number.to)?.to ?? number.to, true);
  const isSpelled = !/\d/.test(keyAt(tokens, at));
  if (!street || (isSpelled && !(street.isTyped && isCapitalised(prose, at)))) return undefined;
  return { from: startOfNumberList(prose, at, number.value), to: street.to };
}

function startOfNumberList(prose: Prose, last: number, value: number): number {
  const { tokens, vocabulary } = prose;
  let from = last;
  for (let count = 0; count < MAX_LISTED_NUMBERS; count++) {
    const isJoined =
      vocabulary.words.and.has(keyAt(tokens, from - 1)) || /^(to|through|thru)$/.test(keyAt(tokens, from - 1));
    if (!isJoined && !/^, ?$/.test(tokens[from]?.gap ?? "")) break;
    let at = from - (isJoined ? 2 : 1);
    if (/^[-–]$/.test(tokens[at]?.gap ?? "")) at--;
    const earlier = startsWithDigit(keyAt(tokens, at)) ? readHouseNumber(tokens, at, vocabulary) : undefined;
    const isNeighbour = earlier && earlier.value <= value && value - earlier.value <= Math.max(100, value / 4);
    if (
      !isNeighbour ||
      isCaseNumber(prose, at) ||
      !mayBeHouseNumber(prose, at) ||
      vocabulary.phrases.units.has(keyAt(tokens, at - 1))
    )
      break;
    from = at;
  }
  return from;
}

/** `ZBA-25-04`, `Case 25-04`, `Item #3`: what an agenda puts before an address. */
function isCaseNumber({ tokens, vocabulary }: Prose, at: number): boolean {
  const { words } = vocabulary;
  const [before, afterHyphen] = [
    keyAt(tokens, at - 1),
    /^[-–]$/.test(tokens[at + 1]?.gap ?? "") && keyAt(tokens, at + 1),
  ];
  const isFalling =
    afterHyphen &&
    (afterHyphen.startsWith("0") ||
      (afterHyphen.length >= keyAt(tokens, at).length && Number(afterHyphen) < Number(keyAt(tokens, at))));
  const isLabelled = continues(tokens, at) && (words.tagged.has(before) || words.numberMarks.has(before));
  return /^[-–]$/.test(tokens[at]?.gap ?? "") || Boolean(isFalling) || isLabelled;
}

/** `Rua da Bahia, 1200`, `Mühlenweg 4`. */
function streetThenNumber(prose: Prose, at: number): TokenRange | undefined {
  const { tokens, vocabulary } = prose;
  if (vocabulary.numberFirst || !startsWithDigit(keyAt(tokens, at))) return undefined;
  const number = readHouseNumber(tokens, at, vocabulary);
  if (!number || ordinalDigits(keyAt(tokens, at), vocabulary)) return undefined;
  if (vocabulary.words.measures.has(keyAt(tokens, number.to))) return undefined;
  const streetEnd = vocabulary.words.numberMarks.has(keyAt(tokens, at - 1)) ? at - 1 : at;
  if (!/^\.?,? *$/.test(tokens[streetEnd]?.gap ?? "")) return undefined;
  // The "7" of "Rua Dom Pedro 7 de Abril" belongs to the name.
  if (vocabulary.words.particles.has(keyAt(tokens, number.to)) && !tokens[streetEnd]?.opensPart) return undefined;
  const from = startOfStreetInProse(prose, streetEnd);
  return from === undefined ? undefined : { from, to: number.to };
}

/** `Mill Rd and Elm St`, but not the two ends of a block: `between Mill Rd and Elm St`. */
function crossing(prose: Prose, at: number): TokenRange | undefined {
  const { tokens, vocabulary } = prose;
  const joiner = vocabulary.phrases.crossings.at(tokens, at);
  if (!joiner || tokens[at]?.opensPart) return undefined;
  const second = endOfStreetInProse(prose, joiner.to, false);
  if (!second) return undefined;
  const sharesType = /^(streets|sts|avenues|aves)$/.test(keyAt(tokens, second.to - 1));
  const from = startOfStreetInProse(prose, at, sharesType);
  if (from === undefined || vocabulary.words.between.has(keyAt(tokens, from - 1))) return undefined;
  return { from, to: second.to };
}

/** Digits alone are a postcode only after a state or a word for postcode; any other form speaks for itself. */
function postcode(prose: Prose, at: number): TokenRange | undefined {
  const { tokens, vocabulary } = prose;
  const to = endOfPostcode(tokens, at, vocabulary);
  if (!to || /^[-–./]$/.test(tokens[at]?.gap ?? "") || /^[-–/]$/.test(tokens[to]?.gap ?? "")) return undefined;
  const written = prose.text.slice(tokens[at]?.start, tokens[to - 1]?.end);
  if (/[A-Z]/.test(written) || /^\d{2}\.?\d{3}-\d{3,4}$/.test(written)) return { from: at, to };
  const followsRegion = [1, 2, 3].some(
    (length) => vocabulary.regions.at(tokens, at - length)?.to === at && isCapitalised(prose, at - 1),
  );
  const isAnnounced = followsRegion || /^(zip|postcode|cep|cp|plz)$/.test(keyAt(tokens, at - 1));
  return isAnnounced && /^\d{5}/.test(written) ? { from: at, to } : undefined;
}
