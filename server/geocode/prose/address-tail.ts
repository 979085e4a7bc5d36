import { startOfOffset } from "../../address/distances.ts";
import { endOfLetteredPostcode, endOfPostcode, endOfUnit } from "../../address/postal-parts.ts";
import { isCapitalised, type Prose } from "../../address/street-in-prose.ts";
import { continues, endOfPart, keyAt, startsWithDigit } from "../../address/tokens.ts";
import { firstIndexWhere } from "../../lib/collections.ts";
import type { Query } from "../read/tail.ts";

const MAX_TAIL_PARTS = 6;
const MAX_TOWN_WORDS = 4;
const MAX_GAP_LENGTH = 8;

/**
 * A mention with the unit, town, state and postcode that follow it, so that another town's address is seen as such, and
 * with any words before it that make it a mere landmark. It stops at any of `stops`, where a lot or a stretch starts.
 */
export function withAddressTail(
  query: Query,
  mention: { start: number; end: number },
  stops: Set<number>,
): { query: string; queryEnd: number } {
  const { text, tokens, gazetteer } = query;
  const prose = { text, tokens, vocabulary: gazetteer.vocabulary };
  const first = firstIndexWhere(tokens, (token) => token.start >= mention.start);
  const offset = startOfOffset(tokens, first, gazetteer.vocabulary);
  const parts = [text.slice(offset === undefined ? mention.start : tokens[offset]?.start, mention.end)];
  let at = firstIndexWhere(tokens, (token) => token.start >= mention.end);
  while (parts.length <= MAX_TAIL_PARTS && (tokens[at]?.gap.length ?? Infinity) <= MAX_GAP_LENGTH) {
    const from = /^(in|em|en)$/.test(keyAt(tokens, at)) && !isCapitalised(prose, at) ? at + 1 : at;
    if (stops.has(tokens[from]?.start ?? -1)) break;
    const unknownEnd = endOfTownName(prose, from, from > at);
    const to = Math.max(endOfKnownPart(query, prose, from) ?? 0, unknownEnd ?? 0);
    if (!to) break;
    if (!isJoiningWord(prose, from, to)) parts.push(text.slice(tokens[from]?.start, tokens[to - 1]?.end));
    at = to;
    if (endOfPostcode(tokens, from, prose.vocabulary) && prose.vocabulary.numberFirst) break;
  }
  return { query: parts.join(", "), queryEnd: tokens[at - 1]?.end ?? mention.end };
}

/** A headline's "In" and "Or" are not Indiana and Oregon. */
function isJoiningWord({ tokens }: Prose, from: number, to: number): boolean {
  const goesOn = continues(tokens, from) && continues(tokens, to) && !startsWithDigit(keyAt(tokens, to));
  return to === from + 1 && goesOn && /^(in|or)$/.test(keyAt(tokens, from));
}

function endOfKnownPart({ gazetteer, tokens }: Query, prose: Prose, at: number): number | undefined {
  if (at >= tokens.length) return undefined;
  const { vocabulary, localities } = gazetteer;
  const region =
    isCapitalised(prose, at) && !tokens[at]?.gap.includes(".") ? vocabulary.regions.at(tokens, at)?.to : undefined;
  const limit = endOfPart(tokens, at);
  return (
    endOfPostcode(tokens, at, vocabulary) ??
    // With a foreign province before it, or without.
    endOfLetteredPostcode(tokens, keyAt(tokens, at).length === 2 && !/\d/.test(keyAt(tokens, at)) ? at + 1 : at) ??
    localities.at(tokens, at, limit)?.to ??
    endOfUnit(tokens, at, vocabulary) ??
    region
  );
}

/** Capitalised words are a town after a comma or "in", or when a state or a postcode comes next. */
function endOfTownName(prose: Prose, from: number, followsIn: boolean): number | undefined {
  const { tokens, vocabulary } = prose;
  if (vocabulary.words.measures.has(keyAt(tokens, from)) || vocabulary.phrases.fillers.has(keyAt(tokens, from)))
    return undefined;
  let to = from;
  const isPostal = (at: number): boolean =>
    (endOfPostcode(tokens, at, vocabulary) ?? endOfLetteredPostcode(tokens, at)) !== undefined ||
    (isCapitalised(prose, at) && vocabulary.regions.has(keyAt(tokens, at)));
  while (
    to < from + MAX_TOWN_WORDS &&
    isCapitalised(prose, to) &&
    (to === from || (tokens[to]?.gap === " " && !isPostal(to)))
  )
    to++;
  if (to === from || endOfUnit(tokens, from, vocabulary)) return undefined;
  const gap = tokens[from]?.gap ?? "";
  const endsClause = tokens[to]?.gap !== " ";
  return isPostal(to) || followsIn || /^\.?, ?$|^ [-–(] ?$/.test(gap) || (gap === " " && endsClause) ? to : undefined;
}
