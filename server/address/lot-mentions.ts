import { continues, hasDigit, keyAt, type Token, type TokenRange, textOf } from "./tokens.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** One lot, or several that share their words: `Map 13, Lots 23 and 24`. */
export interface LotMention extends TokenRange {
  ids: string[];
}

interface Words {
  text: string;
  tokens: Token[];
  vocabulary: Vocabulary;
}

/** A word such as `Map` with its numbers. The rank says where it comes in an id. */
interface Part {
  rank: number;
  values: string[];
  to: number;
}

const WITHIN_ID = /^[-–./_:]$|^-{2,3}$/;
const MAX_FILLERS = 5;
const MAX_ID_TOKENS = 12;
const MAX_LOTS_IN_RANGE = 50;

/** Where a text names lots: `Map 13, Lot 23`, `Lot 23 on Plat 13`, `Parcel ID 013-0023`. */
export function findLots(words: Words): LotMention[] {
  const { tokens, vocabulary } = words;
  const mentions: LotMention[] = [];
  for (let at = 0; at < tokens.length; at++) {
    if (!vocabulary.lotOpeners.has(keyAt(tokens, at))) continue;
    const mention = inParts(words, at) ?? afterLabel(words, at);
    if (!mention) continue;
    let { from } = mention;
    while (
      from > mention.from - MAX_FILLERS &&
      continues(tokens, from) &&
      vocabulary.words.lotKeepers.has(keyAt(tokens, from - 1))
    )
      from--;
    mentions.push({ ...mention, from });
    at = mention.to - 1;
  }
  return mentions;
}

/** A text that may be an id and nothing else, as in a column of them, with any town after it. */
export function bareLotId(words: Words): LotMention | undefined {
  const to = endOfId(words, 0, true);
  const isAlone = to > 0 && !continues(words.tokens, to) && !hasDigit(keyAt(words.tokens, to));
  return isAlone ? { from: 0, to, ids: [textOf(words.text, words.tokens, 0, to)] } : undefined;
}

function inParts(words: Words, from: number): LotMention | undefined {
  const parts: Part[] = [];
  for (let part = partAt(words, from); part; part = partAt(words, afterFillers(words, part.to))) {
    const { rank } = part;
    if (parts.some((other) => other.rank === rank)) break;
    parts.push(part);
  }
  const ordered = parts.toSorted((a, b) => a.rank - b.rank);
  const lot = ordered.pop();
  const [to = from, isWhole] = [parts.at(-1)?.to, lot?.rank === words.vocabulary.lotRanks.get("lot")];
  if (!lot || !isWhole || ordered.length === 0 || ordered.some(({ values }) => values.length > 1)) return undefined;
  const map = ordered.map(({ values }) => values[0]).join("-");
  return { from, to, ids: lot.values.map((value) => `${map}-${value}`) };
}

function partAt(words: Words, at: number): Part | undefined {
  const { tokens, vocabulary } = words;
  const label = keyAt(tokens, at);
  const rank = vocabulary.lotRanks.get(label);
  if (rank === undefined) return undefined;
  const from = afterMarks(words, at + 1);
  const isPlural = label.endsWith("s");
  // A plat or a block may go by a letter.
  const isLetter =
    /^[a-z]{1,2}$/.test(keyAt(tokens, from)) && /^[A-Z]+$/.test(textOf(words.text, tokens, from, from + 1));
  const listed =
    listAt(words, from, isPlural, false) ??
    (isLetter ? { values: [keyAt(tokens, from).toUpperCase()], to: from + 1 } : undefined);
  return listed && { rank, values: isPlural ? listed.values.flatMap(eachInRange) : listed.values, to: listed.to };
}

/** `Lot 5` alone is a pitch or a car park, so a word that is only a part's must have an id of several parts after it. */
function afterLabel(words: Words, from: number): LotMention | undefined {
  const { tokens, vocabulary } = words;
  const label = vocabulary.phrases.lotIds.at(tokens, from);
  let to = label?.to ?? from;
  while (to < from + MAX_FILLERS && isLabelWord(words, to)) to++;
  const isPlural = tokens.slice(from, to).some(({ key }) => key.endsWith("s") && vocabulary.lotRanks.has(key));
  const listed = to > from ? listAt(words, afterMarks(words, to), isPlural, true) : undefined;
  if (!listed) return undefined;
  const endsInLot = vocabulary.lotRanks.get(keyAt(tokens, to - 1)) === vocabulary.lotRanks.get("lot");
  const isSure = label !== undefined || (endsInLot && to > from + 1);
  const isKept = vocabulary.words.lotKeepers.has(keyAt(tokens, from - 1));
  const earlier = tokens.slice(Math.max(0, from - MAX_ID_TOKENS), from);
  const opensText = tokens[from]?.opensPart && !earlier.some(({ key }) => hasDigit(key));
  const isLot = isSure || ((isKept || (opensText && endsInLot)) && listed.values.every(hasParts));
  return isLot ? { from, to: listed.to, ids: listed.values } : undefined;
}

function isLabelWord({ tokens, vocabulary }: Words, at: number): boolean {
  const { lotRanks, words } = vocabulary;
  return lotRanks.has(keyAt(tokens, at)) || (words.and.has(keyAt(tokens, at)) && lotRanks.has(keyAt(tokens, at + 1)));
}

/** `23`, `23 and 24`, `23, 24 & 26`. After a word in the singular, a comma ends the list. */
function listAt(
  words: Words,
  from: number,
  isPlural: boolean,
  isWhole: boolean,
): { values: string[]; to: number } | undefined {
  const { text, tokens, vocabulary } = words;
  let to = endOfId(words, from, isWhole);
  if (to === from) return undefined;
  const values = [textOf(text, tokens, from, to)];
  for (;;) {
    const isRange = isPlural && !isWhole && vocabulary.words.until.has(keyAt(tokens, to));
    const next =
      isRange || vocabulary.words.and.has(keyAt(tokens, to))
        ? to + 1
        : isPlural && /^, ?$/.test(tokens[to]?.gap ?? "")
          ? to
          : 0;
    const end = next && endOfId(words, next, isWhole);
    const value = textOf(text, tokens, next, end);
    const isAlike = !isWhole || hasParts(value) === hasParts(values[0] ?? "");
    if (!value || !isAlike || countsSomething(words, next, end)) return { values, to };
    values.push(isRange ? `${values.pop()}-${value}` : value);
    to = end;
  }
}

/** Where an id or a part of one ends, or `from` if none starts there. A whole id may have spaces in it. */
function endOfId(words: Words, from: number, isWhole: boolean): number {
  const { tokens } = words;
  const isShort = (at: number): boolean => hasDigit(keyAt(tokens, at)) || /^[a-z]{1,2}$/.test(keyAt(tokens, at));
  const goesOn = (at: number): boolean => {
    const gap = tokens[at]?.gap ?? "";
    if (WITHIN_ID.test(gap)) return !isLabelWord(words, at);
    if (!/^( | ?[-–/] ?)$/.test(gap) || countsSomething(words, at, at + 1)) return false;
    if (hasDigit(keyAt(tokens, at))) return isWhole;
    return (
      gap === " " && /^[a-z]$/.test(keyAt(tokens, at)) && (!continues(tokens, at + 1) || isLabelWord(words, at + 1))
    );
  };
  if (!isShort(from) || (!hasDigit(keyAt(tokens, from)) && tokens[from + 1]?.gap === " " && !isCapital(words, from)))
    return from;
  let to = from + 1;
  while (to < from + MAX_ID_TOKENS && goesOn(to)) to++;
  return tokens.slice(from, to).some(({ key }) => hasDigit(key)) ? to : from;
}

/** The 12 of `Lot 23 and 12 Mill Rd`, and the 2 of `Lots 23, 2 acres`. */
function countsSomething(words: Words, from: number, to: number): boolean {
  const { tokens, vocabulary } = words;
  if (to > from + 1 || !/^\d+$/.test(keyAt(tokens, from))) return /^\d+(st|nd|rd|th|am|pm)$/.test(keyAt(tokens, from));
  if (tokens[to]?.gap !== " " || isLabelWord(words, to)) return false;
  const isStreet = [to, to + 1, to + 2].some(
    (at) => continues(tokens, at) && vocabulary.sureTypes.has(keyAt(tokens, at)),
  );
  const next = keyAt(tokens, to);
  const isJoining =
    vocabulary.phrases.fillers.has(next) || vocabulary.words.lotFillers.has(next) || vocabulary.words.until.has(next);
  return vocabulary.words.measures.has(next) || (!isJoining && !hasDigit(next) && (isStreet || isCapital(words, to)));
}

function isCapital({ text, tokens }: Words, at: number): boolean {
  return /\p{Lu}/u.test(text.charAt(tokens[at]?.start ?? text.length));
}

/** `Lots 23-25` are three. */
function eachInRange(value: string): string[] {
  const [first = 0, last = 0] = /^(\d+)[-–](\d+)$/.exec(value)?.slice(1).map(Number) ?? [];
  const isRange = last > first && last - first < MAX_LOTS_IN_RANGE;
  return isRange ? Array.from({ length: last - first + 1 }, (_, step) => String(first + step)) : [value];
}

function hasParts(id: string): boolean {
  return /\d\D+\d/.test(id);
}

function afterMarks({ tokens, vocabulary }: Words, from: number): number {
  let at = from;
  while (at < from + MAX_FILLERS && vocabulary.words.lotMarks.has(keyAt(tokens, at))) at++;
  return at;
}

function afterFillers({ tokens, vocabulary: { words } }: Words, from: number): number {
  const isFiller = (word: string): boolean => words.lotFillers.has(word) || words.lotKeepers.has(word);
  let at = from;
  while (at < from + MAX_FILLERS && isFiller(keyAt(tokens, at))) at++;
  return at;
}
