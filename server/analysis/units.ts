import { wordsOf } from "../address/tokens.ts";
import type { Vocabulary } from "../address/vocabulary.ts";

/** A flat, suite or floor, however it was written. */
export interface Unit {
  text: string;
  /** `4b` for `Apt. 04-B`, and `200-204` for `Suites 200 and 204`. */
  key: string;
  /** It names only a floor, on which there may be several units. */
  isFloor: boolean;
}

/** `unsure` is where one says less than the other, and `none` where neither says anything. */
export type UnitLikeness = "same" | "different" | "unsure" | "none";

const NO_UNIT = /^(n\/?a|none|null|0)$/i;

export function readUnit(text: string | undefined, vocabulary: Vocabulary): Unit | undefined {
  const words = wordsOf(text ?? "");
  if (!text || !words.length || NO_UNIT.test(text)) return undefined;
  const { phrases, numerals, words: lists } = vocabulary;
  const isLabel = (word: string): boolean =>
    !phrases.units.has(word) && ![lists.numberMarks, lists.floors, lists.and].some((list) => list.has(word));
  const labels = words
    .map((word) => word.replace(/^[a-z]{3,}(?=\d)/, (letters) => (phrases.units.has(letters) ? "" : letters)))
    .filter((word) => /^[a-z]$/.test(word) || isLabel(word))
    .map((word) => {
      const [, digits, ending = ""] = /^0*(\d+)(.*)$/.exec(numerals.get(word) ?? word) ?? [];
      return digits === undefined
        ? word
        : digits + (ending.length > 1 && lists.ordinalEndings.has(ending) ? "" : ending);
    });
  const key = (labels.length ? labels : words).join("-").replace(/(?<!\d)-|-(?!\d)/g, "");
  return { text, key, isFloor: labels.length === 1 && words.some((word) => lists.floors.has(word)) };
}

export function matchUnits(one: Unit | undefined, other: Unit | undefined): UnitLikeness {
  if (!one || !other) return one || other ? "unsure" : "none";
  if (one.isFloor !== other.isFloor) return "unsure";
  if (one.key === other.key) return one.isFloor ? "unsure" : "same";
  return one.key.split("-").includes(other.key) || other.key.split("-").includes(one.key) ? "unsure" : "different";
}
