import { COUNTRIES, type Country, OTHER_COUNTRY } from "./languages/countries.ts";
import { dutch } from "./languages/dutch.ts";
import { english } from "./languages/english.ts";
import { french } from "./languages/french.ts";
import { german } from "./languages/german.ts";
import { italian } from "./languages/italian.ts";
import type { Language } from "./languages/language.ts";
import { portuguese } from "./languages/portuguese.ts";
import { spanish } from "./languages/spanish.ts";
import { streetFirst } from "./languages/street-first.ts";
import { Phrases } from "./phrases.ts";

const LANGUAGES = [english, portuguese, spanish, french, german, italian, dutch];

/** From each spelling to the word in full. */
type Table = Map<string, string>;

/** A language's words and a country's postal forms, ready to look up. `Language` says what each member holds. */
export class Vocabulary {
  readonly numberFirst: boolean;
  readonly typeFirst: boolean;
  /** Street types and loose types together. */
  readonly types: Table;
  readonly sureTypes: Table;
  readonly joinedTypes: Table;
  readonly directions: Table;
  readonly titles: Table;
  /** Titles and other words of names together. */
  readonly nameWords: Table;
  /** With the words of names, which are not spelt out where they stand alone: `Univ Ave`. */
  readonly shortenings: Table;
  readonly numerals: Table;
  readonly placeKinds: Table;
  readonly sounds: Table;
  readonly routeKeepers: Table;
  readonly nicknames: Table;
  readonly words: Record<(typeof WORD_LISTS)[number], Set<string>>;
  readonly phrases: Record<(typeof PHRASE_LISTS)[number], Phrases>;
  /** The words with no digit in them that may start a number, a unit or a box. Most start none, and need no closer look. */
  readonly openers: Set<string>;
  /** From each word for a part of a lot's id to where that part comes in it. */
  readonly lotRanks: Map<string, number>;
  /** The words that may start the naming of a lot. */
  readonly lotOpeners: Set<string>;
  /** What is written before a lot's id. */
  readonly lotWord: string;
  /** How a stretch is written: `from` and `to`. */
  readonly stretchWords: [string, string];
  readonly countries: Country[];
  readonly countryNames = new Phrases();
  /** From each name of a state or province to its code. */
  readonly regions = new Phrases<string>();
  /** The codes of those of the language's other countries. */
  readonly regionsAbroad: Set<string>;

  constructor(language: Language, countries: Country[]) {
    this.numberFirst = language.numberFirst;
    this.typeFirst = language.typeFirst;
    this.types = tableOf(language.streetTypes, language.looseTypes);
    this.sureTypes = tableOf(language.streetTypes);
    this.joinedTypes = tableOf(language.joinedTypes);
    this.directions = tableOf(language.directions);
    this.titles = tableOf(language.titles);
    this.nameWords = tableOf(language.titles, language.nameWords);
    this.shortenings = tableOf(language.nameWords, language.shortenings);
    this.numerals = tableOf(language.numerals);
    this.placeKinds = tableOf(language.placeKinds);
    this.sounds = tableOf(language.sounds);
    this.routeKeepers = tableOf(language.routeKeepers);
    this.nicknames = tableOf(language.nicknames);
    this.words = mapKeys(WORD_LISTS, (list) => new Set(listOf(language[list])));
    this.phrases = mapKeys(PHRASE_LISTS, (list) => addPhrases(new Phrases(), listOf(language[list]), true));
    const { units, bareUnits, boxes } = this.phrases;
    const phrases = [units, bareUnits, boxes].flatMap(({ firstWords }) => firstWords);
    this.openers = new Set([...phrases, ...this.numerals.keys(), ...this.words.routes]);
    this.lotRanks = new Map(
      listOf(language.lotParts).flatMap((row, rank) => row.split(" ").map((word) => [word, rank])),
    );
    this.lotOpeners = new Set([...this.lotRanks.keys(), ...this.phrases.lotIds.firstWords]);
    this.lotWord = (listOf(language.lotIds)[0] ?? "").replace(/^./, (first) => first.toUpperCase());
    this.stretchWords = [listOf(language.since)[0] ?? "", listOf(language.until)[0] ?? "-"];
    this.countries = countries;
    const abroad = listOf(language.countries)
      .flatMap((code) => COUNTRIES[code] ?? [])
      .filter((one) => !countries.includes(one));
    this.regionsAbroad = new Set(
      abroad.flatMap(({ regions }) => listOf(regions).map((row) => row.replace(/\/.*/, ""))),
    );
    for (const country of countries) {
      addPhrases(this.countryNames, listOf(country.names), true);
      for (const row of listOf(country.regions)) addPhrases(this.regions, row.split("/"), row.replace(/\/.*/, ""));
    }
  }
}

const WORD_LISTS = [
  "routes",
  "routeWords",
  "nearby",
  "nowhere",
  "placeholders",
  "defaultTypes",
  "sideRoads",
  "lengths",
  "travel",
  "amounts",
  "onwards",
  "tagged",
  "counted",
  "particles",
  "finalLetters",
  "ordinalEndings",
  "numberMarks",
  "numberSuffixes",
  "floors",
  "and",
  "between",
  "since",
  "until",
  "along",
  "endFillers",
  "sides",
  "lotMarks",
  "lotFillers",
  "lotKeepers",
  "venues",
  "townPrefixes",
  "placeFillers",
  "saints",
  "measures",
  "labels",
  "notNames",
  "borrowedParticles",
  "borrowedTypes",
] as const;
const PHRASE_LISTS = [
  "units",
  "bareUnits",
  "boxes",
  "crossings",
  "blocks",
  "fillers",
  "remarkOpeners",
  "elsewhere",
  "deadEnds",
  "townLimits",
  "lotIds",
] as const;

const byCountry = new Map<string, Vocabulary>();
let worldwide: Vocabulary[] | undefined;

/** A country that is not listed here is read as English. */
export function vocabularyOf(country: string): Vocabulary {
  const code = country.toUpperCase();
  let vocabulary = byCountry.get(code);
  if (!vocabulary) {
    const language = [...LANGUAGES, streetFirst].find(({ countries }) => listOf(countries).includes(code)) ?? english;
    vocabulary = new Vocabulary(language, [COUNTRIES[code] ?? OTHER_COUNTRY]);
    byCountry.set(code, vocabulary);
  }
  return vocabulary;
}

/** The country's vocabulary or, with no country, one for each language. */
export function vocabulariesFor(country: string | undefined): Vocabulary[] {
  if (country) return [vocabularyOf(country)];
  worldwide ??= LANGUAGES.map((language) => {
    const countries = listOf(language.countries).flatMap((code) => COUNTRIES[code] ?? []);
    return new Vocabulary(language, countries);
  });
  return worldwide;
}

function listOf(list = ""): string[] {
  return list.split(",").flatMap((item) => item.trim().replace(/\s+/g, " ") || []);
}

function tableOf(...tables: (string | undefined)[]): Table {
  const rows = tables.flatMap((table) => listOf(table)).map((row) => row.split(" "));
  return new Map(rows.flatMap((row) => row.map((spelling) => [spelling, row[0] ?? spelling])));
}

function addPhrases<T>(phrases: Phrases<T>, texts: string[], value: T): Phrases<T> {
  for (const text of texts) phrases.set(text.split(" "), value);
  return phrases;
}

function mapKeys<K extends string, V>(keys: readonly K[], make: (key: K) => V): Record<K, V> {
  return Object.fromEntries(keys.map((key) => [key, make(key)])) as Record<K, V>;
}
