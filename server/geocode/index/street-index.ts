import { keepsMost, looksAbbreviated } from "../../address/abbreviations.ts";
import { isWithinSlips } from "../../address/slips.ts";
import { readStreetName, type StreetName, streetKey } from "../../address/street-name.ts";
import { wordsOf } from "../../address/tokens.ts";
import type { Vocabulary } from "../../address/vocabulary.ts";
import { flatMap, rememberRecent } from "../../lib/collections.ts";
import { append } from "../../lib/group-by.ts";
import type { Evidence } from "../../model/town/geocoding.ts";
import { PENALTY, totalPenalty } from "../score/penalties.ts";
import { alignWords, differInCode, isMinor, isShortened, type TypedWord } from "./align-words.ts";
import { formsOf, type NameForm, weighAffixes } from "./name-forms.ts";
import { hasTwoTypos, Spelling } from "./spelling.ts";
import type { Street } from "./street.ts";
import { WordsCache } from "./words-cache.ts";

export interface StreetMatch {
  street: Street;
  evidence: Evidence[];
  penalty: number;
  /** Whether a direction was typed for a street that has none, as for a street in some other town. */
  addsDirection: boolean;
}

interface Entry {
  street: Street;
  form: NameForm;
}

/** More than an address can bear, since a crossing redeems part of it. */
const MAX_PENALTY = 0.42;
const MAX_MATCHES = 12;
const MAX_FORGIVEN_WORDS = 7;
const GRID_NAME = /^(\d+|[a-z])$/;
const STEM_LENGTH = 3;
const MIN_CLIPPED_LENGTH = 4;
const MIN_CLIPPED_LETTERS = 5;
/** Long names that start alike get picked for each other from lists. Only a crossing can bear such a guess out. */
const MIN_STEMMED_LENGTH = 7;

/** The town's streets, by every form of their names. */
export class StreetIndex {
  readonly #vocabulary: Vocabulary;
  readonly #byLabel = new Map<string, Street>();
  readonly #byKey = new Map<string, Street>();
  readonly #byName = new Map<string, Entry[]>();
  readonly #byWord = new Map<string, Entry[]>();
  /** As `#byWord`, for the names that hold an initial or an abbreviation. */
  readonly #shortenedByWord = new Map<string, Entry[]>();
  /** The reference's own abbreviations that may be a whole name, by their first letter. MLK is too short to be Milk. */
  readonly #abbreviations = new Map<string, string[]>();
  readonly #byStem = new Map<string, string[]>();
  readonly #exact = new WordsCache((keys) => this.#search(keys, false));
  readonly #forgiving = new WordsCache((keys) => this.#search(keys, true));
  readonly #typedWords = new Map<string, TypedWord>();
  /** The types that the town's numbered and lettered streets have. */
  readonly #gridTypes = new Set<string>();
  #spellings?: { names: Spelling; types: Spelling };

  constructor(vocabulary: Vocabulary) {
    this.#vocabulary = vocabulary;
  }

  get all(): Street[] {
    return [...this.#byKey.values()];
  }

  /** The street of this name, which is made if it is new. */
  add(label: string): Street {
    let street = this.#byLabel.get(label);
    if (street) return street;
    const forms = formsOf(wordsOf(label), this.#vocabulary, "reference");
    const { name } = forms[0] as NameForm;
    const key = streetKey(name);
    street = this.#byKey.get(key) ?? { name, key, label, doors: [], zeros: [], segments: [] };
    this.#byLabel.set(label, street);
    this.#byKey.set(key, street);
    this.#index(street, forms);
    return street;
  }

  labelled(label: string): Street | undefined {
    return this.#byKey.get(streetKey(readStreetName(wordsOf(label), this.#vocabulary)));
  }

  /** Gives a street another name. Says whether the street exists. */
  addAlias(alias: string, label: string): boolean {
    const street = this.labelled(label);
    const forms = formsOf(wordsOf(alias), this.#vocabulary, "reference");
    if (street)
      this.#index(
        street,
        forms.map((form) => ({ ...form, penalty: form.penalty + PENALTY.alias })),
      );
    return street !== undefined;
  }

  /** The streets that the words may name, best first. Typos and missing words are forgiven only on request. */
  find(keys: string[], forgiving: boolean): StreetMatch[] {
    return (forgiving ? this.#forgiving : this.#exact).get(keys);
  }

  #search(keys: string[], forgiving: boolean): StreetMatch[] {
    const forms = formsOf(keys, this.#vocabulary, "query");
    if (forgiving) forms.push(...this.#formsWithMendedType(keys));
    const matches = flatMap(forms, (form) => this.#findExactly(form));
    if (forgiving) matches.push(...flatMap(forms, (form) => (form.isPlain ? this.#findSimilar(form) : [])));
    return rank(matches);
  }

  #index(street: Street, forms: NameForm[]): void {
    for (const form of forms) {
      const entry = { street, form };
      const joined = form.name.words.join("");
      append(this.#byName, joined, entry);
      if (GRID_NAME.test(joined)) this.#gridTypes.add(form.name.type);
      if (form.isPlain) this.#indexWords(entry, joined);
    }
  }

  #indexWords(entry: Entry, joined: string): void {
    const { words } = entry.form.name;
    const hasShortened = words.some(isShortened);
    for (const word of words.length > 1 ? new Set(words).add(joined) : [joined]) {
      if (!this.#byWord.has(word)) {
        append(this.#byStem, word.slice(0, STEM_LENGTH), word);
        if (word.length >= MIN_CLIPPED_LENGTH && words.includes(word) && looksAbbreviated(word))
          append(this.#abbreviations, word.charAt(0), word);
      }
      append(this.#byWord, word, entry);
      if (hasShortened) append(this.#shortenedByWord, word, entry);
    }
  }

  #findExactly(form: NameForm): StreetMatch[] {
    const entries = this.#byName.get(form.name.words.join("")) ?? [];
    return entries
      .filter((entry) => !(form.isAcronym && entry.form.isAcronym) && !this.#isOtherOfGrid(form.name, entry.form.name))
      .map((entry) => matchOf(form, entry, 0));
  }

  /** Where there are numbered roads and numbered avenues, 82nd Road is no slip for 82nd Avenue. Nor is one route another. */
  #isOtherOfGrid({ words: [word = "", next], type }: StreetName, known: StreetName): boolean {
    if (!type || !known.type || type === known.type || next !== undefined) return false;
    return word.startsWith("#") || (GRID_NAME.test(word) && this.#gridTypes.has(type));
  }

  #findSimilar(form: NameForm): StreetMatch[] {
    const { words } = form.name;
    if (words.length > MAX_FORGIVEN_WORDS) return [];
    const typed = words.map((word) => this.#typedWord(word));
    const joined = words.length > 1 ? this.#typedWord(words.join("")) : typed[0];
    const matches: StreetMatch[] = [];
    for (const entry of this.#entriesSharingWords(typed, joined)) {
      const known = entry.form.name.words;
      if ((form.hidesDirection && entry.form.name.before) || (entry.form.hidesDirection && form.name.before)) continue;
      if (known.length > MAX_FORGIVEN_WORDS || differInCode(words, known, this.#vocabulary)) continue;
      const penalty = Math.min(
        joined?.similar.get(known.join("")) ?? Infinity,
        alignWords(typed, known, this.#vocabulary),
      );
      if (penalty > 0 && penalty <= MAX_PENALTY) matches.push(matchOf(form, entry, penalty));
    }
    return matches;
  }

  /** A match has at most one word to spare, so it holds one of the two rarest, unless the reference cuts them short. */
  #entriesSharingWords(typed: TypedWord[], joined: TypedWord | undefined): Set<Entry> {
    const entriesOf = ({ word, similar }: TypedWord, index = this.#byWord): Entry[] =>
      flatMap([word, ...similar.keys()], (known) => index.get(known) ?? []);
    const major = typed.filter(({ word }) => !isMinor(word, this.#vocabulary));
    const lists = major.map((word) => entriesOf(word));
    const [rarest = [], next = []] = lists.sort((a, b) => a.length - b.length);
    const whole = joined && typed.length > 1 ? entriesOf(joined) : [];
    const shortened = flatMap(major, (word) => entriesOf(word, this.#shortenedByWord));
    return new Set([...rarest, ...(lists.length > 2 || rarest.length === 0 ? next : []), ...whole, ...shortened]);
  }

  #typedWord(word: string): TypedWord {
    return rememberRecent(this.#typedWords, word, () => ({ word, similar: this.#similarWords(word) }));
  }

  #similarWords(word: string): Map<string, number> {
    const similar = this.#spelling.names.similarTo(word);
    const { regions, types, shortenings } = this.#vocabulary;
    const region = regions.get([word]);
    // A word that names something in its own right is not cut short: Wood is not Woodbridge.
    const mayBeClipped = !this.#byWord.has(word) && !types.has(word) && !/\d/.test(word);
    for (const known of this.#byStem.get(word.slice(0, STEM_LENGTH)) ?? []) {
      if (known === word || similar.has(known)) continue;
      if (hasTwoTypos(word, known)) similar.set(known, PENALTY.twoTypos);
      else if (startAlike(word, known)) similar.set(known, PENALTY.sameStem);
      if (word.length < MIN_CLIPPED_LENGTH || !known.startsWith(word)) continue;
      if (region && regions.get([known]) === region) similar.set(known, PENALTY.initial);
      else if (mayBeClipped && known.length >= word.length + MIN_CLIPPED_LETTERS)
        similar.set(known, PENALTY.clippedWord);
    }
    for (const known of this.#abbreviations.get(word.charAt(0)) ?? [])
      if (keepsMost(known, word)) similar.set(known, Math.min(PENALTY.abbreviation, similar.get(known) ?? Infinity));
    const full = shortenings.get(word);
    for (const [known, meant] of full ? shortenings : [])
      if (meant === full && known !== word && Math.min(known.length, word.length) > 1 && this.#byWord.has(known))
        similar.set(known, PENALTY.initial);
    return similar;
  }

  /** `Mill Stret` as `Mill Street`. */
  #formsWithMendedType(keys: string[]): NameForm[] {
    const at = this.#vocabulary.typeFirst ? 0 : keys.length - 1;
    const word = keys[at] ?? "";
    if (keys.length < 2 || word.length < 4 || this.#vocabulary.types.has(word)) return [];
    return [...this.#spelling.types.similarTo(word).keys()].map((type) => {
      const name: StreetName = readStreetName(keys.with(at, type), this.#vocabulary);
      return { name, penalty: PENALTY.misspeltType, isPlain: true };
    });
  }

  get #spelling(): { names: Spelling; types: Spelling } {
    this.#spellings ??= {
      names: new Spelling(this.#byWord.keys(), this.#vocabulary),
      types: new Spelling(this.#vocabulary.sureTypes.values(), this.#vocabulary),
    };
    return this.#spellings;
  }
}

function startAlike(word: string, known: string): boolean {
  if (Math.min(word.length, known.length) < MIN_STEMMED_LENGTH || /\d/.test(word)) return false;
  return word[STEM_LENGTH] === known[STEM_LENGTH] || isWithinSlips(word, known, 2);
}

function matchOf(typed: NameForm, { street, form }: Entry, spellingPenalty: number): StreetMatch {
  const penalty = typed.penalty + form.penalty + spellingPenalty;
  const note = penalty ? `the street's name is taken for ${street.label}` : `the street is ${street.label}`;
  const evidence = [{ note, penalty }, ...weighAffixes(typed.name, form.name)];
  // A name of three words is known without its type, even with a slip or with initials.
  const borne = typed.name.type ? PENALTY.soundsAlike : typed.name.words.length > 2 ? PENALTY.typo : PENALTY.title;
  const isMisspelt = spellingPenalty > borne + 1e-9;
  if ((isMisspelt || (typed.hasLooseType && form.name.type)) && typed.name.type !== form.name.type) {
    evidence.push({ note: "neither the name nor the street type agrees in full", penalty: PENALTY.unsupportedGuess });
  }
  const addsDirection = Boolean(typed.name.before || typed.name.after) && !(form.name.before || form.name.after);
  return { street, evidence, penalty: totalPenalty(evidence), addsDirection };
}

/** Each street once, best first. */
function rank(matches: StreetMatch[]): StreetMatch[] {
  if (matches.length === 0) return matches;
  const best = new Map<Street, StreetMatch>();
  for (const match of matches.sort((a, b) => a.penalty - b.penalty)) {
    if (match.penalty <= MAX_PENALTY && !best.has(match.street)) best.set(match.street, match);
  }
  return [...best.values()].slice(0, MAX_MATCHES);
}
