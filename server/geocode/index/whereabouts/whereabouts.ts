import { postcodeKey } from "../../../address/postal-parts.ts";
import { canonicalWords } from "../../../address/street-name.ts";
import { wordsOf } from "../../../address/tokens.ts";
import { vocabularyOf } from "../../../address/vocabulary.ts";
import { groupBy } from "../../../lib/group-by.ts";
import type { ReferenceLayer, Town } from "../../../model/town/reference.ts";
import { middleOf } from "../areas.ts";
import { meanOf, type Point } from "../geometry.ts";
import { footprintOf } from "./footprint.ts";
import { farZipCodes, regionOfPostcode } from "./postcodes.ts";
import { regionsAt, regionsNamed } from "./regions.ts";
import { settlementsAround } from "./settlements.ts";

export const SAMPLED_ENTRIES = 300;
/** Fewer of the doors than this in another state are slips of the file. */
const MIN_SHARE_OF_DOORS = 0.02;
/** A name from farther off than this, with no state, is more likely a firm's than a town's. */
const NEIGHBOUR_KM = 35;

/** Where the town lies in its country. Each part is worked out when an address first needs it. */
export class Whereabouts {
  readonly #town: Town;
  readonly #sample: ReferenceLayer["entries"];
  readonly #layers: Pick<ReferenceLayer, "entries">[];
  #regions?: string[];
  #isInTown?: (point: Point) => boolean;
  #neighbours?: Set<string>;
  #isFarZipCode?: (zip: string) => boolean;

  constructor(town: Town, layers: Pick<ReferenceLayer, "entries">[]) {
    const step = Math.ceil(layers.reduce((sum, { entries }) => sum + entries.length, 0) / SAMPLED_ENTRIES);
    this.#town = town;
    this.#layers = layers;
    this.#sample = layers.flatMap(({ entries }) => entries.filter((_, at) => at % step === 0));
  }

  /** The codes of its states or provinces: as a user says, or else as the doors or their postcodes do, or else by where they lie. */
  get regions(): string[] {
    this.#regions ??= this.#regionsSaid() ?? this.#regionsOfDoors() ?? regionsAt(this.#town, this.#positions());
    return this.#regions;
  }

  isOwnRegion(code: string | undefined): boolean {
    return code === undefined || this.regions.length === 0 || this.regions.includes(code);
  }

  /** Whether a postcode is another state's. */
  isOutOfState(postcode: string): boolean {
    return !this.isOwnRegion(regionOfPostcode(postcode, this.#town.country));
  }

  /** Whether a postcode is known to serve some other place. */
  isFar(postcode: string): boolean {
    if (this.#town.country !== "US") return false;
    this.#isFarZipCode ??= farZipCodes(this.#positions(), this.#footprint);
    return this.#isFarZipCode(postcode);
  }

  /** Whether the words name a town round about. */
  isNeighbour(keys: string[]): boolean {
    const { country } = this.#town;
    const keyOf = (words: string[]): string => canonicalWords(words, vocabularyOf(country)).join("");
    this.#neighbours ??= new Set(
      settlementsAround(country, meanOf(this.#positions()), NEIGHBOUR_KM)
        .filter(({ point }) => !this.#footprint(point))
        .map(({ name }) => keyOf(wordsOf(name))),
    );
    return this.#neighbours.has(keyOf(keys));
  }

  get #footprint(): (point: Point) => boolean {
    this.#isInTown ??= footprintOf(this.#layers, this.#positions()[0]?.[1] ?? 0);
    return this.#isInTown;
  }

  #regionsSaid(): string[] | undefined {
    const codes = regionsNamed(this.#town.region ?? "", this.#town.country).flatMap((code) => code ?? []);
    return codes.length ? codes : undefined;
  }

  #regionsOfDoors(): string[] | undefined {
    const { country } = this.#town;
    const vocabulary = vocabularyOf(country);
    const commonAmong = (
      regionOf: (attributes: Record<string, string>) => string | undefined,
    ): string[] | undefined => {
      const codes = groupBy(
        this.#sample.flatMap(({ attributes }) => regionOf(attributes) ?? []),
        (code) => code,
      );
      const common = [...codes].filter(([, { length }]) => length >= this.#sample.length * MIN_SHARE_OF_DOORS);
      return common.length ? common.map(([code]) => code) : undefined;
    };
    return (
      commonAmong(({ region = "" }) => regionsNamed(region, country)[0]) ??
      commonAmong(({ postcode, leftPostcode = postcode }) =>
        Number(leftPostcode) === 0 || !leftPostcode
          ? undefined
          : regionOfPostcode(postcodeKey(leftPostcode, vocabulary), country),
      )
    );
  }

  #positions(): Point[] {
    return this.#sample.map(({ geometry }) => middleOf(geometry));
  }
}
