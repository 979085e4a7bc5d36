import { endOfPart, keyAt, type TokenRange, wordsOf } from "../../address/tokens.ts";
import { type Query, queryUpTo, type Tail } from "./tail.ts";
import { readTailAround } from "./town-before.ts";

const MAX_TOWN_TOKENS = 4;
const SENTENCE_END = /[.!?]\s|\n/;

/**
 * The tail of a lot or a stretch, as far as a token. A sentence often goes on after one, so unknown words are another
 * town only if they stand as a town does, or name one round about.
 */
export function readTailOfPhrase(query: Query, phrase: TokenRange, limit: number): Tail {
  const { gazetteer, text, tokens } = query;
  const stop = tokens.findIndex(({ gap }, at) => at > phrase.to && at < limit && SENTENCE_END.test(gap));
  const { elsewhere, ...tail } = readTailAround(queryUpTo(query, stop < 0 ? limit : stop), phrase);
  if (!elsewhere) return { ...tail, unit: undefined };
  const words = wordsOf(elsewhere);
  const at = tokens.findIndex(({ key }, index) => index >= phrase.to && key === words[0]);
  const isSetOff = at < 0 || tokens[at]?.gap.includes(",") || /^(in|em|of|de)$/.test(keyAt(tokens, at - 1));
  const isNext = at <= phrase.to + MAX_TOWN_TOKENS && (at < 0 || endOfPart(tokens, at) <= at + MAX_TOWN_TOKENS);
  const isName =
    (/^\p{Lu}/u.test(elsewhere) || !/\p{Lu}/u.test(text)) && !gazetteer.vocabulary.words.measures.has(words[0] ?? "");
  const isTown = (isSetOff && isNext && isName) || gazetteer.whereabouts.isNeighbour(words);
  return { ...tail, unit: undefined, ...(isTown && { elsewhere }) };
}

export function namesAnyTown({ namesTown, districts, elsewhere, region }: Tail): boolean {
  return namesTown || districts.length > 0 || Boolean(elsewhere ?? region);
}
