import { continues, keyAt, startsWithDigit, type Token } from "./tokens.ts";
import type { Vocabulary } from "./vocabulary.ts";

const JOINED_LENGTH = /^\d+([a-z]+)$/;
/** `a mile north of the corner of` */
const MAX_OFFSET_TOKENS = 9;

/** Where the words start that lead right up to a token and say "not here": `a mile from`, `north of`, `formerly at`. */
export function startOfOffset(tokens: Token[], to: number, vocabulary: Vocabulary): number | undefined {
  const { elsewhere, fillers } = vocabulary.phrases;
  for (let at = Math.max(0, to - MAX_OFFSET_TOKENS); at < to; at++) {
    let end =
      endOfDistance(tokens, at, vocabulary) ?? endOfBearing(tokens, at, vocabulary) ?? elsewhere.at(tokens, at)?.to;
    while (end && end < to && continues(tokens, end)) end = fillers.at(tokens, end)?.to;
    if (end === to && continues(tokens, to)) return at;
  }
  return undefined;
}

/** Where a distance that leads somewhere ends: `2 miles north`, `a block from`, `500ft past`, `300 feet of`. */
export function endOfDistance(tokens: Token[], at: number, vocabulary: Vocabulary): number | undefined {
  const { words, phrases, directions } = vocabulary;
  let lengthEnd = endOfLength(tokens, at, vocabulary);
  if (lengthEnd && words.travel.has(keyAt(tokens, lengthEnd))) lengthEnd++;
  if (!lengthEnd || !continues(tokens, lengthEnd)) return undefined;
  const next = keyAt(tokens, lengthEnd);
  // "100 block of Mill Rd" and "100 block N Mill Rd" are no distances.
  const isBlock = phrases.blocks.has(keyAt(tokens, lengthEnd - 1));
  if (words.onwards.has(next) || (!isBlock && words.particles.has(next))) return lengthEnd + 1;
  const isLast = directions.has(next) && !continues(tokens, lengthEnd + 1);
  return isLast ? lengthEnd + 1 : endOfBearing(tokens, lengthEnd, vocabulary);
}

/** `north of`, `north east from`, and the police's `N/O`. */
function endOfBearing(tokens: Token[], at: number, vocabulary: Vocabulary): number | undefined {
  const { directions, words } = vocabulary;
  if (!directions.has(keyAt(tokens, at)) || !continues(tokens, at + 1)) return undefined;
  const next = keyAt(tokens, at + 1);
  const leadsOn = next === "of" || words.onwards.has(next) || (next === "o" && tokens[at + 1]?.gap === "/");
  return leadsOn ? at + 2 : endOfBearing(tokens, at + 1, vocabulary);
}

function endOfLength(tokens: Token[], at: number, { words, numerals }: Vocabulary): number | undefined {
  const word = keyAt(tokens, at);
  if (words.lengths.has(keyAt(tokens, at + 1)) && continues(tokens, at + 1))
    return startsWithDigit(word) || numerals.has(word) || words.amounts.has(word) ? at + 2 : undefined;
  return startsWithDigit(word) && words.lengths.has(JOINED_LENGTH.exec(word)?.[1] ?? "") ? at + 1 : undefined;
}
