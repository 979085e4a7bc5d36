import { canonicalWords } from "../../address/street-name.ts";
import { wordsOf } from "../../address/tokens.ts";
import type { Vocabulary } from "../../address/vocabulary.ts";
import { rememberRecent } from "../../lib/collections.ts";
import { append } from "../../lib/group-by.ts";
import type { ReferenceEntry } from "../../model/town/reference.ts";
import { MIN_SCORE, PENALTY } from "../score/penalties.ts";
import { mayDrop } from "./align-words.ts";
import { middleOf } from "./areas.ts";
import { Spelling } from "./spelling.ts";
import type { Spot } from "./street.ts";

interface PlaceName {
  /** The words that tell this place from others. */
  proper: string[];
  /** The words that say what it is: park, school. */
  kinds: string[];
  last?: string;
}

interface Place extends PlaceName {
  entry: ReferenceEntry;
  /** For an alias, the extra doubt. */
  penalty: number;
}

const MAX_PENALTY = 1 - MIN_SCORE + 1e-9;
const MAX_NAME_WORDS = 12;

/** The town's parks, schools and other named places. */
export class PlaceIndex {
  readonly #vocabulary: Vocabulary;
  readonly #townWords: Set<string>;
  readonly #places: Place[] = [];
  readonly #byWord = new Map<string, Place[]>();
  readonly #found = new Map<string, Spot[]>();
  #spelling?: Spelling;

  constructor(townName: string, vocabulary: Vocabulary) {
    this.#vocabulary = vocabulary;
    this.#townWords = new Set(wordsOf(townName));
  }

  get all(): ReferenceEntry[] {
    return this.#places.filter((place) => !place.penalty).map((place) => place.entry);
  }

  add(entry: ReferenceEntry, name = entry.attributes.name ?? "", penalty = 0): void {
    const place = { ...this.#read(wordsOf(name)), entry, penalty };
    this.#places.push(place);
    for (const word of new Set(place.proper.length ? place.proper : place.kinds)) append(this.#byWord, word, place);
  }

  /** Gives a place another name. Says whether the place exists. */
  addAlias(alias: string, name: string): boolean {
    const key = wordsOf(name).join(" ");
    const entries = this.all.filter(({ attributes }) => wordsOf(attributes.name ?? "").join(" ") === key);
    for (const entry of entries) this.add(entry, alias, PENALTY.alias);
    return entries.length > 0;
  }

  /** The places that the words may name. */
  find(keys: string[]): Spot[] {
    if (keys.length > MAX_NAME_WORDS || this.#places.length === 0) return [];
    return rememberRecent(this.#found, keys.join(" "), () => {
      this.#spelling ??= new Spelling(this.#byWord.keys(), this.#vocabulary);
      const typed = this.#read(keys);
      const words = typed.proper.length ? typed.proper : typed.kinds;
      const similar = new Map(words.map((word) => [word, this.#spelling?.similarTo(word).set(word, 0) ?? new Map()]));
      // Half of all places share a minor word, such as the town's name, which alone makes none of them a match.
      const major = words.filter((word) => !this.#isMinor(word));
      const known = (major.length ? major : words).flatMap((word) => [...(similar.get(word)?.keys() ?? [])]);
      return [...new Set(known.flatMap((word) => this.#byWord.get(word) ?? []))].flatMap((place) => {
        const penalty = place.penalty + this.#compareProper(typed, place, similar) + this.#compareKinds(typed, place);
        return penalty <= MAX_PENALTY ? spotAtPlace(place.entry, penalty) : [];
      });
    });
  }

  #read(keys: string[]): PlaceName {
    const words = canonicalWords(keys, this.#vocabulary);
    const isKind = (word: string): boolean => this.#vocabulary.placeKinds.has(word);
    return { proper: words.filter((word) => !isKind(word)), kinds: words.filter(isKind), last: words.at(-1) };
  }

  /** A place's name may be fuller than what was typed. A typed word that it lacks points to some other place. */
  #compareProper(typed: PlaceName, place: PlaceName, similar: Map<string, Map<string, number>>): number {
    const left = new Set(place.proper);
    let [penalty, shared] = [0, 0];
    for (const word of typed.proper) {
      const spellings = similar.get(word);
      const known = left.has(word) ? word : [...left].find((other) => spellings?.has(other));
      if (known === undefined) penalty += this.#extraWord(word, shared === 0, word === typed.last);
      else penalty += spellings?.get(known) ?? 0;
      if (known !== undefined && left.delete(known) && !this.#isMinor(word)) shared++;
    }
    for (const word of left) penalty += this.#isMinor(word) ? PENALTY.title : PENALTY.missingPlaceWord;
    // With nothing but minor words in common, or with no kind to go by, the whole name must agree.
    const needsAll = shared === 0 || (typed.kinds.length === 0 ? shared === 1 : place.kinds.length === 0);
    return needsAll && penalty > 0 ? Infinity : penalty;
  }

  #extraWord(word: string, isLeading: boolean, isLast: boolean): number {
    if (/\d/.test(word)) return Infinity;
    if (this.#isMinor(word)) return PENALTY.title;
    // An unknown last word is likely to be another town.
    if (isLast) return Infinity;
    return isLeading && mayDrop(word, this.#vocabulary) ? PENALTY.givenNameInPlace : PENALTY.extraPlaceWord;
  }

  #compareKinds(typed: PlaceName, place: PlaceName): number {
    const { placeKinds } = this.#vocabulary;
    const differing = [...typed.kinds, ...place.kinds].filter(
      (kind) => !(typed.kinds.includes(kind) && place.kinds.includes(kind)),
    );
    if (differing.length === 0) return 0;
    if (typed.proper.length === 0 || (typed.kinds.length === 0 && typed.proper.length === 1)) return Infinity;
    if (typed.kinds.length === 0 || place.kinds.length === 0) return PENALTY.missingPlaceWord;
    const isAlike = (kind: string, kinds: string[]): boolean =>
      kinds.some((other) => placeKinds.get(other) === placeKinds.get(kind));
    if (!typed.kinds.some((kind) => isAlike(kind, place.kinds))) return Infinity;
    const unlike = differing.filter((kind) => !(isAlike(kind, typed.kinds) && isAlike(kind, place.kinds)));
    return unlike.length ? PENALTY.missingPlaceWord : PENALTY.placeKind;
  }

  #isMinor(word: string): boolean {
    const { titles, sureTypes, words } = this.#vocabulary;
    return (
      word.length === 1 ||
      titles.has(word) ||
      sureTypes.has(word) ||
      words.placeFillers.has(word) ||
      this.#townWords.has(word)
    );
  }
}

export function spotAtPlace({ geometry, attributes }: ReferenceEntry, penalty: number): Spot {
  const name = attributes.name ?? "";
  const note = penalty ? `the name is taken for ${name}` : `the town's files have a place named ${name}`;
  const key = `place:${wordsOf(name).join("-")}`;
  return { point: middleOf(geometry), precision: "place", address: name, key, note, penalty, attributes };
}
