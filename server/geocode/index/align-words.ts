import { abbreviates, keepsMost, looksAbbreviated } from "../../address/abbreviations.ts";
import { LETTER_CODE } from "../../address/route-name.ts";
import type { Vocabulary } from "../../address/vocabulary.ts";
import { PENALTY } from "../score/penalties.ts";

/** A word of a query, with the known words that it may stand for and the penalty for each. */
export interface TypedWord {
  word: string;
  similar: Map<string, number>;
}

const MAX_INITIALS = 3;
const MIN_START_LENGTH = 3;

/**
 * The least penalty for reading the typed words as a street's name, with typos, initials and abbreviations on either side,
 * and titles or middle names that one side lacks. Infinity if they are different names.
 */
export function alignWords(typed: TypedWord[], known: string[], vocabulary: Vocabulary): number {
  if (!mayEndAlike(typed.at(-1), known, vocabulary)) return Infinity;
  const words = typed.map(({ word }) => word);
  /** `anchors` counts whole words that agree, and `skipped` says whether a word other than a title was passed over. */
  function align(i: number, j: number, anchors: number, skipped: boolean): number {
    const [mine, theirs] = [typed[i], known[j]];
    if (!mine && !theirs) return anchors <= 0 ? Infinity : skipped && anchors === 1 ? PENALTY.loneSurname : 0;
    let least = Infinity;
    if (mine && theirs) {
      // Joseph P Kennedy is not J F Kennedy.
      if (isInitial(mine.word) && isInitial(theirs) && mine.word !== theirs) return Infinity;
      const spelling = mine.word === theirs ? 0 : mine.similar.get(theirs);
      const weight = isMinor(theirs, vocabulary) && known.length > 1 ? 0 : 1;
      if (spelling !== undefined) least = spelling + align(i + 1, j + 1, anchors + weight, skipped);
      // A file's column may be too narrow for a name. Two other words must agree, since Wood is not Woodward.
      if (isStartOf(theirs, mine.word))
        least = Math.min(least, PENALTY.initial + align(i + 1, j + 1, anchors - 1, skipped));
      const ofKnown = countShortened(mine.word, known, j, vocabulary);
      if (ofKnown) least = Math.min(least, PENALTY.initial + align(i + 1, j + ofKnown, anchors, skipped));
      const ofTyped = countShortened(theirs, words, i, vocabulary);
      if (ofTyped) least = Math.min(least, PENALTY.initial + align(i + ofTyped, j + 1, anchors, skipped));
    }
    if (theirs && isMinor(theirs, vocabulary))
      least = Math.min(least, PENALTY.title + align(i, j + 1, anchors, skipped));
    else if (theirs && mayDrop(theirs, vocabulary) && (j < known.length - 1 || anchors > 1)) {
      least = Math.min(least, PENALTY.droppedWord + align(i, j + 1, anchors, true));
    }
    if (mine && isMinor(mine.word, vocabulary)) {
      least = Math.min(least, 2 * PENALTY.title + align(i + 1, j, anchors, skipped));
    } else if (mine && anchors > 0 && i < typed.length - 1 && mayDrop(mine.word, vocabulary)) {
      least = Math.min(least, PENALTY.droppedWord + PENALTY.title + align(i + 1, j, anchors, true));
    } else if (mine && i === 0 && j === 0 && mayDrop(mine.word, vocabulary)) {
      least = Math.min(least, PENALTY.extraFirstWord + align(1, 0, anchors, true));
    }
    return least;
  }
  return align(0, 0, 0, false);
}

/** The last typed word is never passed over, and most names that share another word fail on it at once. */
function mayEndAlike(last: TypedWord | undefined, known: string[], vocabulary: Vocabulary): boolean {
  if (!last || last.word.length <= MAX_INITIALS) return true;
  const { word, similar } = last;
  return (
    known.some((theirs) => theirs === word || similar.has(theirs) || isShortened(theirs) || isStartOf(theirs, word)) ||
    isMinor(word, vocabulary)
  );
}

/** A title or an initial. */
export function isMinor(word: string, vocabulary: Vocabulary): boolean {
  return isInitial(word) || vocabulary.titles.has(word);
}

/** An initial or an abbreviation. */
export function isShortened(word: string): boolean {
  return isInitial(word) || looksAbbreviated(word);
}

function isStartOf(short: string, word: string): boolean {
  return short.length >= MIN_START_LENGTH && short.length < word.length && word.startsWith(short) && !/\d/.test(word);
}

function isInitial(word: string): boolean {
  return word.length === 1 && word >= "a" && word <= "z";
}

/** A short code has no typos and is never left out: County Road DD is neither County Road D nor County Road. */
export function differInCode(typed: string[], known: string[], { types }: Vocabulary): boolean {
  if (typed.at(-1) === known.at(-1)) return false;
  const coded = [typed, known].filter((words) => LETTER_CODE.test(words.at(-1) ?? ""));
  return coded.length === 2 || coded.some((words) => types.has(words.at(-2) ?? ""));
}

/** Given names get dropped. Words such as Mount, Old, North and numbers do not: they make another street. */
export function mayDrop(word: string, { nameWords, directions, types, words }: Vocabulary): boolean {
  return !(
    /\d/.test(word) ||
    nameWords.has(word) ||
    directions.has(word) ||
    types.has(word) ||
    words.townPrefixes.has(word)
  );
}

/** How many of the words, from one on, a short word stands for: `j`, `jf`, `dq` for Duque, `nsra` for Nossa Senhora. */
function countShortened(short: string, words: string[], from: number, vocabulary: Vocabulary): number {
  const [first = "", second = ""] = [words[from], words[from + 1]];
  if (short[0] !== first[0] || short === first || /\d/.test(short)) return 0;
  if (short.length <= MAX_INITIALS && [...short].every((letter, at) => words[from + at]?.[0] === letter))
    return short.length;
  if (!looksAbbreviated(short)) {
    const { finalLetters } = vocabulary.words;
    const isCutOff = finalLetters.size > 0 && !finalLetters.has(short.slice(-1));
    return (isCutOff || vocabulary.titles.has(first)) && first.startsWith(short) ? 1 : 0;
  }
  // The last word is what tells one street from another, and a few of its letters do not.
  if (abbreviates(short, first)) return second || keepsMost(short, first) ? 1 : 0;
  return abbreviates(short.slice(1), second) ? 2 : 0;
}
