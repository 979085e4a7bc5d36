import { groupBy } from "../../lib/group-by.ts";
import { isBold } from "./lines.ts";
import type { Passage } from "./paragraphs.ts";
import { shareOf } from "./tally.ts";
import { labelOf, shapeOf } from "./wording.ts";

/**
 * No gap can be seen above the first line of a sheet or a column. It is taken to have one if most passages of its kind
 * have, after one of the same kind as that before it.
 */
export function guessGaps(passages: Passage[]): boolean[] {
  const kinds = passages.map(kindOf);
  const seen = [...passages.keys()].filter((n) => passages[n]?.isSetApart !== undefined);
  const pairOf = (n: number): string => `${kinds[n - 1]} ${kinds[n]}`;
  const [byPair, byKind] = [groupBy(seen, pairOf), groupBy(seen, (n) => kinds[n])];
  return passages.map(({ isSetApart }, n) => {
    if (isSetApart !== undefined) return isSetApart;
    const alike = byPair.get(pairOf(n)) ?? byKind.get(kinds[n]);
    return !alike || shareOf(alike, (other) => passages[other]?.isSetApart) >= 0.5;
  });
}

function kindOf(passage: Passage): string {
  const opening = passage.words
    .slice(0, 5)
    .map(({ text }) => text)
    .join(" ");
  return labelOf(opening)?.replace(/\d+/g, "") ?? `${isBold(passage)} ${shapeOf(passage)}`;
}
