import type { ReferenceLayer, Town } from "../../../model/town/reference.ts";
import { middleOf } from "../areas.ts";
import type { Point } from "../geometry.ts";
import { farZipCodes, regionOfPostcode } from "./postcodes.ts";
import { regionsAt, regionsNamed } from "./regions.ts";

export const SAMPLED_ENTRIES = 300;
/** Fewer of the doors than this in another state are slips of the file. */
const MIN_SHARE_OF_DOORS = 0.02;

/** Where the town lies in its country. Each part is worked out when an address first needs it. */
export class Whereabouts {
  readonly #town: Town;
  readonly #sample: ReferenceLayer["entries"];
  #regions?: string[];
  #isFarZipCode?: (zip: string) => boolean;

  constructor(town: Town, layers: Pick<ReferenceLayer, "entries">[]) {
    const step = Math.ceil(layers.reduce((sum, { entries }) => sum + entries.length, 0) / SAMPLED_ENTRIES);
    this.#town = town;
    this.#sample = layers.flatMap(({ entries }) => entries.filter((_, at) => at % step === 0));
  }

  /** The codes of its states or provinces: as a user says, or else as the doors do, or else by where they lie. */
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
    this.#isFarZipCode ??= farZipCodes(this.#positions());
    return this.#isFarZipCode(postcode);
  }

  #regionsSaid(): string[] | undefined {
    const codes = regionsNamed(this.#town.region ?? "", this.#town.country).flatMap((code) => code ?? []);
    return codes.length ? codes : undefined;
  }

  #regionsOfDoors(): string[] | undefined {
    const codes = this.#sample.flatMap(
      ({ attributes }) => regionsNamed(attributes.region ?? "", this.#town.country)[0] ?? [],
    );
    const isCommon = (code: string): boolean =>
      codes.filter((other) => other === code).length >= this.#sample.length * MIN_SHARE_OF_DOORS;
    const common = [...new Set(codes)].filter(isCommon);
    return common.length ? common : undefined;
  }

  #positions(): Point[] {
    return this.#sample.map(({ geometry }) => middleOf(geometry));
  }
}
