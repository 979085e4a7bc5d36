import { readRouteName } from "../../address/route-name.ts";
import { continues, endOfPart, keyAt, keysIn, startOfPart, startsWithDigit } from "../../address/tokens.ts";
import { type Query, tailAt } from "./tail.ts";

export const MAX_STREET_TOKENS = 9;

/** Where a street that starts at a token may end, the longest first. */
export function streetEnds(query: Query, from: number): number[] {
  const { tokens, gazetteer } = query;
  if (from >= tokens.length) return [];
  const partEnd = endOfPart(tokens, from);
  const ends: number[] = [];
  // "120 Riverside Drive, SW"
  const next = keyAt(tokens, partEnd);
  if (gazetteer.vocabulary.directions.has(next) && (/^[ns][ew]$/.test(next) || !continues(tokens, partEnd + 1)))
    ends.push(partEnd + 1);
  const shorter: number[] = [];
  for (let to = from + 1; to <= Math.min(partEnd, from + MAX_STREET_TOKENS); to++) {
    const next = to < partEnd ? tailAt(query, to) : undefined;
    const isPlaced = gazetteer.vocabulary.words.between.has(keyAt(tokens, to));
    if (to === partEnd || ((next || isPlaced || endsWithType(query, from, to, partEnd)) && !cutsRoute(query, from, to)))
      shorter.unshift(to);
    // No name goes on through its type and then the town or a unit.
    if (
      (next === "town" || next === "unit") &&
      to > from + 1 &&
      gazetteer.vocabulary.sureTypes.has(keyAt(tokens, to - 1))
    )
      return shorter;
  }
  return [...ends, ...shorter];
}

/** The 12 of "County Road 12" and the K of "County Road K" are no units on some other County Road. */
function cutsRoute({ tokens, gazetteer: { vocabulary } }: Query, from: number, to: number): boolean {
  if (!vocabulary.words.routeWords.has(keyAt(tokens, to - 1)) || vocabulary.regions.has(keyAt(tokens, to)))
    return false;
  return readRouteName(keysIn(tokens, from, to + 1), vocabulary) !== undefined;
}

/** Unknown words may follow a street's type, unless they go on with its name: "Ash Street Place", "Main St N". */
function endsWithType(
  { gazetteer: { vocabulary }, tokens }: Query,
  from: number,
  to: number,
  partEnd: number,
): boolean {
  const { sureTypes, directions, typeFirst } = vocabulary;
  const typeAt = directions.has(keyAt(tokens, to - 1)) ? to - 2 : to - 1;
  if (typeFirst || typeAt <= from || !sureTypes.has(keyAt(tokens, typeAt))) return false;
  const next = keyAt(tokens, to);
  if (startsWithDigit(next) || (directions.has(next) && to + 1 === partEnd)) return false;
  if (vocabulary.words.sideRoads.has(next) && sureTypes.has(keyAt(tokens, to + 1))) return false;
  const isSaint = next === "st" && to + 1 < partEnd;
  return isSaint || !(sureTypes.has(next) || (vocabulary.types.has(next) && to + 1 === partEnd));
}

/** Where a street that ends before a token may start: a place's name may stand before it with no comma. */
export function streetStarts({ gazetteer: { vocabulary }, tokens }: Query, to: number): number[] {
  if (to <= 0) return [];
  const partStart = startOfPart(tokens, to - 1);
  const starts: number[] = [];
  for (let from = Math.max(partStart, to - MAX_STREET_TOKENS); from < to; from++) {
    const before = keyAt(tokens, from - 1);
    const opensWithType = vocabulary.typeFirst && vocabulary.types.has(keyAt(tokens, from));
    const followsFiller = !vocabulary.typeFirst && vocabulary.phrases.fillers.has(before);
    if (from === partStart || opensWithType || followsFiller) starts.push(from);
  }
  return starts;
}
