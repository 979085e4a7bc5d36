import type { Geometry } from "geojson";
import { Phrases } from "../../address/phrases.ts";
import { postcodeKey } from "../../address/postal-parts.ts";
import { canonicalWords } from "../../address/street-name.ts";
import { keyAt, keysIn, startsWithDigit, type Token, wordsOf } from "../../address/tokens.ts";
import type { Vocabulary } from "../../address/vocabulary.ts";
import { remember } from "../../lib/collections.ts";
import type { ReferenceEntry, ReferenceRole, Town } from "../../model/town/reference.ts";
import { PENALTY } from "../score/penalties.ts";
import { Area, middleOf } from "./areas.ts";
import { Spelling } from "./spelling.ts";
import { WordsCache } from "./words-cache.ts";

/** What a name in an address stands for: the town itself, or areas in it. */
export type Locality = "town" | Area[];

/** Files write `City of Northby` and `Southby Township`, where addresses have the name alone. */
const KIND_OF_TOWN = /^(city|town|village|borough|township) of | (township|twp|boro|borough)\.?$/i;
const MAX_NAME_TOKENS = 6;
const MIN_TOWN_LENGTH_FOR_TYPO = 7;
/** A phone number less its last digits names an exchange, and less more of them an area. */
const PHONE_PREFIX_LENGTHS = [6, 3];

/** The town's names, and its districts, postcodes and phone exchanges. */
export class Localities {
  readonly postcodes = new Map<string, Area>();
  readonly limit = new Area("the town");
  /** The area of the doors that give the town's own name, or an alias of it. Empty where none do. */
  readonly townProper: Area;
  readonly #phones = new Map<string, Area>();
  readonly #vocabulary: Vocabulary;
  readonly #townKeys: Set<string>;
  readonly #townSpelling: Spelling;
  readonly #areas = new Map<string, Area>();
  readonly #bySpelling = new Map<string, Area>();
  readonly #byName = new Map<string, Area[]>();
  readonly #lookedUp = new WordsCache((keys) => this.#lookUp(keys));
  readonly #written = new Phrases<Locality>();

  readonly #townAreas = new Map<string, Area>();
  /** Any other number is a flat's or a postcode, and ends a name. */
  readonly #numbersInNames = new Set<number>();
  #longestName = 0;

  constructor(town: Town, vocabulary: Vocabulary) {
    this.#vocabulary = vocabulary;
    this.townProper = new Area(town.name);
    const names = [town.name, ...(town.aliases?.towns ?? [])];
    this.#townKeys = new Set(names.map((name) => this.#keyOfName(name)));
    const words = wordsOf(town.name);
    const initials = words.map((word) => word.charAt(0)).join("");
    if (words.length > 1 && !vocabulary.directions.has(initials)) this.#townKeys.add(initials);
    for (const name of namesWithOrWithoutCity(words, vocabulary)) this.#townKeys.add(this.#keyOfName(name));
    this.#townSpelling = new Spelling(this.#townKeys, vocabulary);
    for (const name of names) this.#written.set(wordsOf(name), "town");
  }

  add(role: ReferenceRole, { geometry, attributes }: ReferenceEntry): void {
    const { name, postcode, leftPostcode, rightPostcode, town, postalTown, leftTown, rightTown, district, phone } =
      attributes;
    if (role === "limit") this.limit.add(geometry);
    if (role === "districts" && name) this.#named(name).add(geometry);
    if (postcode) this.#addPostcode(postcode, geometry, role);
    if (leftPostcode) this.#addPostcode(leftPostcode, geometry, role);
    if (rightPostcode) this.#addPostcode(rightPostcode, geometry, role);
    if (phone) this.#addPhone(phone, geometry);
    if (role !== "doors" && role !== "centrelines") return;
    if (district) this.#named(district).add(geometry);
    for (const written of [town, postalTown, leftTown, rightTown]) if (written) this.#townArea(written).add(geometry);
  }

  /** One name for all the ways in which the files write a town. */
  townNamed(written: string): string {
    return this.#townArea(written).label;
  }

  /** The longest name of the town or of one of its areas that starts at a token and ends by `limit`. */
  at(tokens: Token[], from: number, limit: number): { value: Locality; to: number } | undefined {
    // A name may be typed with a particle or a space more than it has.
    const end = Math.min(limit, from + Math.min(this.#longestName + 1, MAX_NAME_TOKENS));
    let found: { value: Locality; to: number } | undefined;
    for (let to = from + 1; to <= end; to++) {
      const word = keyAt(tokens, to - 1);
      if (startsWithDigit(word) && !this.#numbersInNames.has(Number.parseInt(word, 10))) break;
      const value = this.#lookedUp.get(keysIn(tokens, from, to));
      if (value) found = { value, to };
    }
    return found;
  }

  phoneArea(digits: string): Area | undefined {
    const national = digits.replace(/\D/g, "").slice(-10);
    return PHONE_PREFIX_LENGTHS.map((length) => this.#phones.get(national.slice(0, length))).find(Boolean);
  }

  #lookUp(keys: string[]): Locality | false {
    if (this.#written.get(keys)) return "town";
    if (this.#vocabulary.words.particles.has(keys.at(-1) ?? "") || keys.at(-1) === "&") return false;
    const key = this.#keyOf(keys);
    if (this.#townKeys.has(key)) return "town";
    const isMisspelt =
      keys.every((word) => word.length > 2) &&
      [...this.#townSpelling.similarTo(key)].some(
        ([name, penalty]) => name.length >= MIN_TOWN_LENGTH_FOR_TYPO || penalty === PENALTY.soundsAlike,
      );
    return this.#byName.get(key) ?? (isMisspelt && "town");
  }

  #townArea(written: string): Area {
    return remember(this.#townAreas, written, () => {
      const bare = written.replace(KIND_OF_TOWN, "");
      const area = this.#townKeys.has(this.#keyOfName(bare)) ? this.townProper : this.#named(written);
      if (area !== this.townProper) this.#addName(bare, area);
      area.isTown = true;
      area.spellings.add(written);
      return area;
    });
  }

  #addName(written: string, area: Area): void {
    const name = this.#keyOfName(written);
    if (/[^\d]{3}/.test(name)) this.#byName.set(name, [...new Set([...(this.#byName.get(name) ?? []), area])]);
  }

  #named(label: string): Area {
    return remember(this.#bySpelling, label, () => {
      const key = this.#keyOf(wordsOf(label));
      const area = this.#areas.get(key) ?? new Area(label);
      this.#areas.set(key, area);
      area.spellings.add(label);
      // "Harbour/Old Town" and "Riverside, Second Section" are also known by their parts.
      for (const part of new Set([label, ...label.split(/[/,(]/)])) this.#addName(part, area);
      return area;
    });
  }

  #addPostcode(written: string, geometry: Geometry, role: ReferenceRole): void {
    const area = remember(this.#bySpelling, `postcode ${written}`, () => {
      const key = postcodeKey(written, this.#vocabulary);
      const known = this.postcodes.get(key) ?? new Area(key);
      this.postcodes.set(key, known);
      known.spellings.add(written);
      return known;
    });
    area.add(role === "places" ? asPoint(geometry) : geometry);
  }

  #addPhone(phone: string, geometry: Geometry): void {
    const national = phone.replace(/\D/g, "").slice(-10);
    for (const length of national.length === 10 ? PHONE_PREFIX_LENGTHS : []) {
      const prefix = national.slice(0, length);
      remember(this.#phones, prefix, () => new Area(`phone numbers that start ${prefix}`)).add(asPoint(geometry));
    }
  }

  #keyOfName(name: string): string {
    const words = wordsOf(name);
    this.#longestName = Math.max(this.#longestName, words.length);
    const key = this.#keyOf(words);
    for (const digits of key.match(/\d+/g) ?? []) this.#numbersInNames.add(Number(digits));
    return key;
  }

  #keyOf(keys: string[]): string {
    return canonicalWords(keys, this.#vocabulary).join("");
  }
}

/** A town that is named as its state is also called City, and a long name drops that word. Union is not Union City. */
function namesWithOrWithoutCity(words: string[], { regions }: Vocabulary): string[] {
  const initials = words.map((word) => word.charAt(0)).join("");
  if (regions.get(words)) return [`${words.join(" ")} city`, ...(words.length > 1 ? [`${initials}c`] : [])];
  return words.length > 2 && words.at(-1) === "city" ? [words.slice(0, -1).join(" ")] : [];
}

function asPoint(geometry: Geometry): Geometry {
  return { type: "Point", coordinates: middleOf(geometry) };
}
