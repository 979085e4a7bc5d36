import { continues, endOfPart, keyAt, keysIn, startsWithDigit } from "../../address/tokens.ts";
import { sectionsOf } from "../index/sections.ts";
import { streetEnds } from "../read/street-bounds.ts";
import { type Query, readTail, tailAt } from "../read/tail.ts";
import { readTailAround } from "../read/town-before.ts";
import { weighWordsAround } from "../read/words-around.ts";
import { PENALTY } from "../score/penalties.ts";
import { type Candidate, candidateAt } from "./candidates.ts";
import { locateSection } from "./locate-block.ts";

const MAX_PARTS = 4;
const LATER_PART = { note: "the words before the name are passed over", penalty: PENALTY.laterPart };

/** The named places that the text may start with. A name may run over commas and dashes. */
export function placeCandidates(query: Query): Candidate[] {
  const { gazetteer, tokens } = query;
  const candidates: Candidate[] = [];
  for (const from of partStarts(query)) {
    for (let to = tokens.length; to > from; to--) {
      if (continues(tokens, to) && !endsName(query, to)) continue;
      const keys = keysIn(tokens, from, to);
      const spots = isOnlyAName(query, from, to) ? [] : gazetteer.places.find(keys);
      // "Mill Street" is a street before it is Mill Street Park.
      const isStreet =
        spots.length > 0 &&
        !gazetteer.vocabulary.placeKinds.has(keys.at(-1) ?? "") &&
        gazetteer.streets.find(keys, false).some(({ penalty }) => penalty <= PENALTY.missingType);
      for (const spot of spots) {
        if (isStreet && (spot.penalty > 0 || keys.length === 1)) continue;
        const evidence = weighWordsAround(query, { from, to }).concat(from ? LATER_PART : []);
        candidates.push(candidateAt(gazetteer, spot, evidence, readTailAround(query, { from, to })));
      }
    }
  }
  return candidates;
}

/** The streets that the text may name without a number. */
export function streetCandidates(query: Query): Candidate[] {
  const { gazetteer, tokens } = query;
  return partStarts(query).flatMap((from) =>
    streetEnds(query, from).flatMap((to) => {
      const keys = keysIn(tokens, from, to);
      // After a comma, a bare word is a district or a town.
      const isTyped = keys.some((key) => gazetteer.vocabulary.sureTypes.has(key));
      const matches = isOnlyAName(query, from, to) || (from > 0 && !isTyped) ? [] : gazetteer.streets.find(keys, true);
      return matches.flatMap(({ street, evidence }) =>
        sectionsOf(street, gazetteer).map((section) =>
          candidateAt(gazetteer, locateSection(gazetteer, section), evidence, readTail(query, to)),
        ),
      );
    }),
  );
}

/** A place's name ends before the town or a unit, but goes on through "of" and "and". */
function endsName(query: Query, at: number): boolean {
  const word = keyAt(query.tokens, at);
  return tailAt(query, at) !== undefined && word.length > 1 && !query.gazetteer.vocabulary.phrases.fillers.has(word);
}

/** The name of the town or of a district is not the station or the street that shares it. */
function isOnlyAName({ gazetteer, tokens }: Query, from: number, to: number): boolean {
  return gazetteer.localities.at(tokens, from, to)?.to === to;
}

/** The parts up to the first that holds a house number: what follows an address is its town, not a place. */
function partStarts({ tokens }: Query): number[] {
  const starts: number[] = [];
  for (let at = 0; at < tokens.length && starts.length < MAX_PARTS; at = endOfPart(tokens, at)) {
    starts.push(at);
    if (startsWithDigit(keyAt(tokens, at))) break;
  }
  return starts;
}
