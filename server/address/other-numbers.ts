import { endOfDistance } from "./distances.ts";
import type { NumberReading } from "./house-number.ts";
import { continues, keyAt, type Token } from "./tokens.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** A town has fewer stations and ball fields than this, so a higher number after such a word is a house's. */
const MAX_COUNTED = 50;

/** Whether the number at a token measures a distance or labels the thing before it, and so opens no address. */
export function isOtherNumber(tokens: Token[], at: number, number: NumberReading, vocabulary: Vocabulary): boolean {
  const { words, phrases, numberFirst, typeFirst } = vocabulary;
  if (!numberFirst) return false;
  const distanceEnd = endOfDistance(tokens, at, vocabulary);
  // "100 M NW" leads to nothing, and is on M Street.
  if (distanceEnd && continues(tokens, distanceEnd)) return true;
  const isMarked = words.numberMarks.has(keyAt(tokens, at - 1));
  const start = isMarked ? at - 1 : at;
  const thing = keyAt(tokens, start - 1);
  if (typeFirst || !continues(tokens, start)) return false;
  if (/\d/.test(thing) || phrases.fillers.has(thing) || words.placeholders.has(thing)) return false;
  // A house number leads straight into its street: "Town Hall 2 Main St", but "Station 2, Main St" or "2 on Main St".
  const next = keyAt(tokens, number.to);
  const isPlaced = phrases.fillers.has(next) && !words.particles.has(next) && !words.and.has(next);
  const isCounted = words.counted.has(thing) && number.value <= MAX_COUNTED;
  return isMarked || !continues(tokens, number.to) || isPlaced || isCounted || words.tagged.has(thing);
}
