import { isWithinSlips } from "../../address/slips.ts";
import type { Vocabulary } from "../../address/vocabulary.ts";
import { append } from "../../lib/group-by.ts";
import { PENALTY } from "../score/penalties.ts";

/** Shorter words are one slip away from too many other names: Pine, Vine, Line. */
const MIN_LENGTH_FOR_TYPO = 5;
const MIN_LONG_WORD = 7;
const MIN_LENGTH_FOR_TWO_TYPOS = 9;
const MAX_WORD_LENGTH = 40;
const HAS_DIGIT = /\d/;

/** A set of words that finds those which a word may be a misspelling of. Words with digits are never forgiven. */
export class Spelling {
  /** From a word's sound, whole or less one letter, to the word. Two words one slip apart share such a key. */
  readonly #byRemnant = new Map<string, string[]>();
  readonly #sounds = new Map<string, string>();
  readonly #respellings: [string, string][];

  constructor(words: Iterable<string>, vocabulary: Vocabulary) {
    this.#respellings = [...vocabulary.sounds].filter(([from, to]) => from !== to);
    for (const word of words) {
      if (this.#sounds.has(word) || !isForgivable(word)) continue;
      const sound = this.#soundOf(word);
      this.#sounds.set(word, sound);
      for (const remnant of remnantsOf(sound)) append(this.#byRemnant, remnant, word);
    }
  }

  /** The other words that this one may stand for, each with its penalty. */
  similarTo(word: string): Map<string, number> {
    const similar = new Map<string, number>();
    if (!isForgivable(word)) return similar;
    const sound = this.#soundOf(word);
    for (const remnant of remnantsOf(sound)) {
      for (const known of this.#byRemnant.get(remnant) ?? []) {
        const penalty =
          known !== word && (this.#sounds.get(known) === sound ? PENALTY.soundsAlike : this.#slip(word, sound, known));
        if (penalty) similar.set(known, penalty);
      }
    }
    return similar;
  }

  #slip(word: string, sound: string, known: string): number | undefined {
    const isOneSlip = isWithinSlips(word, known, 1) || isWithinSlips(sound, this.#sounds.get(known) ?? "", 1);
    if (!isOneSlip) return hasTwoTypos(word, known) ? PENALTY.twoTypos : undefined;
    const length = Math.max(word.length, known.length);
    if (length >= MIN_LONG_WORD) return PENALTY.typo;
    if (word[0] !== known[0]) return undefined;
    const isSwap = [...word].sort().join("") === [...known].sort().join("");
    return isSwap ? PENALTY.typo : length >= MIN_LENGTH_FOR_TYPO ? PENALTY.typoInShortWord : undefined;
  }

  #soundOf(word: string): string {
    let sound = word;
    for (const [from, to] of this.#respellings) if (sound.includes(from)) sound = sound.replaceAll(from, to);
    return sound.replace(/(.)\1+/g, "$1");
  }
}

export function hasTwoTypos(word: string, known: string): boolean {
  return (
    Math.max(word.length, known.length) >= MIN_LENGTH_FOR_TWO_TYPOS &&
    isForgivable(word) &&
    isWithinSlips(word, known, 2)
  );
}

function isForgivable(word: string): boolean {
  return word.length > 2 && word.length <= MAX_WORD_LENGTH && !HAS_DIGIT.test(word);
}

function remnantsOf(word: string): string[] {
  const remnants = [word];
  for (let at = 0; at < word.length; at++) remnants.push(word.slice(0, at) + word.slice(at + 1));
  return remnants;
}
