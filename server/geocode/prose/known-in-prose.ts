import { readHouseNumber } from "../../address/house-number.ts";
import { Phrases } from "../../address/phrases.ts";
import { isCapitalised, mayBeHouseNumber, type Prose } from "../../address/street-in-prose.ts";
import { continues, keyAt, keysIn, startsWithDigit, type TokenRange, wordsOf } from "../../address/tokens.ts";
import type { Gazetteer } from "../index/gazetteer.ts";
import type { Street } from "../index/street.ts";
import { locateCrossing } from "../locate/locate-crossing.ts";
import { type Query, tailAt } from "../read/tail.ts";
import { PENALTY } from "../score/penalties.ts";
import type { Mention } from "./mention.ts";

type Scene = Query & Prose;
type Finder = (scene: Scene, at: number) => TokenRange | undefined;

const MAX_NAME_TOKENS = 6;
const FINDERS: [Mention["type"], Finder][] = [
  ["address", knownAddress],
  ["intersection", knownCrossing],
  ["place", knownPlace],
];

/** What the town's own names show in prose: `12 mill st`, `Mill and Elm`, `Riverside Park`. */
export function findKnown(query: Query): Mention[] {
  const { text, tokens } = query;
  const scene = { ...query, vocabulary: query.gazetteer.vocabulary };
  return FINDERS.flatMap(([type, find]) =>
    tokens.flatMap((_, at) => {
      const range = find(scene, at);
      if (!range) return [];
      const [start, end] = [tokens[range.from]?.start ?? 0, tokens[range.to - 1]?.end ?? 0];
      return { type, text: text.slice(start, end), start, end };
    }),
  );
}

function knownAddress(scene: Scene, at: number): TokenRange | undefined {
  const { tokens, vocabulary } = scene;
  const number = startsWithDigit(keyAt(tokens, at)) ? readHouseNumber(tokens, at, vocabulary) : undefined;
  if (!number || !mayBeHouseNumber(scene, at)) return undefined;
  if (vocabulary.numberFirst) {
    const street = continues(tokens, number.to) ? streetFrom(scene, number.to) : undefined;
    return street && { from: at, to: street.to };
  }
  const street = streetUpTo(scene, vocabulary.words.numberMarks.has(keyAt(tokens, at - 1)) ? at - 1 : at);
  return street && !vocabulary.words.measures.has(keyAt(tokens, number.to))
    ? { from: street.from, to: number.to }
    : undefined;
}

function knownCrossing(scene: Scene, at: number): TokenRange | undefined {
  const { tokens, vocabulary, gazetteer } = scene;
  const joiner = continues(tokens, at) ? vocabulary.phrases.crossings.at(tokens, at) : undefined;
  const second = joiner && streetFrom(scene, joiner.to);
  const first = second && streetUpTo(scene, at);
  if (!first || vocabulary.words.between.has(keyAt(tokens, first.from - 1))) return undefined;
  const meet = first.streets.some((a) => second.streets.some((b) => locateCrossing(gazetteer, a, b).length > 0));
  return meet ? { from: first.from, to: second.to } : undefined;
}

const placeNames = new WeakMap<Gazetteer, Phrases>();

/** A name of one word, such as Central, is too often something else. */
function knownPlace(scene: Scene, at: number): TokenRange | undefined {
  const { gazetteer, tokens } = scene;
  let names = placeNames.get(gazetteer);
  if (!names) {
    names = new Phrases();
    const own = gazetteer.places.all
      .map(({ attributes }) => wordsOf(attributes.name ?? ""))
      .filter((words) => words.length > 1);
    for (const words of [...own, ...Object.keys(gazetteer.town.aliases?.places ?? {}).map(wordsOf)])
      names.set(words, true);
    placeNames.set(gazetteer, names);
  }
  const to = names.at(tokens, at)?.to;
  const isWhole = to && !(tokens[to]?.gap === " " && scene.vocabulary.sureTypes.has(keyAt(tokens, to)));
  return isWhole && isCapitalised(scene, at) ? { from: at, to } : undefined;
}

type NamedStreets = TokenRange & { streets: Street[] };

function streetFrom(scene: Scene, from: number): NamedStreets | undefined {
  let limit = from + 1;
  while (limit < from + MAX_NAME_TOKENS && continues(scene.tokens, limit)) limit++;
  for (let to = Math.min(limit, scene.tokens.length); to > from; to--) {
    const found = streetsIn(scene, from, to);
    if (found) return found;
  }
  return undefined;
}

function streetUpTo(scene: Scene, to: number): NamedStreets | undefined {
  let limit = to - 1;
  while (limit > to - MAX_NAME_TOKENS && continues(scene.tokens, limit)) limit--;
  for (let from = Math.max(limit, 0); from < to; from++) {
    const found = streetsIn(scene, from, to);
    if (found) return found;
  }
  return undefined;
}

/** Without its type, a name must be capitalised and must not run on into a longer one: `12 Harvard Students`. */
function streetsIn(scene: Scene, from: number, to: number): NamedStreets | undefined {
  const { tokens, gazetteer, vocabulary } = scene;
  const keys = keysIn(tokens, from, to);
  if ([keys[0], keys.at(-1)].some((key) => key === "&" || vocabulary.words.particles.has(key ?? ""))) return undefined;
  const isTyped = keys.length > 1 && keys.some((key) => vocabulary.sureTypes.has(key));
  const runsOn = tokens[to]?.gap === " " && isCapitalised(scene, to) && !tailAt(scene, to);
  if (!isTyped && (!isCapitalised(scene, from) || runsOn || vocabulary.words.measures.has(keys[0] ?? "")))
    return undefined;
  const streets = gazetteer.streets.find(keys, isTyped).filter(({ penalty }) => penalty <= PENALTY.missingType);
  return streets.length ? { from, to, streets: streets.map(({ street }) => street) } : undefined;
}
