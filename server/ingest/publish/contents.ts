import type { Contents, LayerField, StoredRecord } from "../../model/source/run.ts";
import { tableLocaleOf } from "../../values/column-locale.ts";
import { judgeColumn, type Surroundings } from "../../values/judge-column.ts";
import { hasPlainerTexts, textToType } from "../../values/type-field.ts";
import { countPin, type PinContents } from "./count-pin.ts";

const SAMPLES_PER_FIELD = 500;

/** Sums up a source's features as they pass, in memory that does not grow with them. */
export class ContentsTally {
  #features = 0;
  readonly #pins: PinContents = { pinned: 0, bounds: null };
  readonly #samples: Map<string, string[]>;

  constructor(fields: string[]) {
    this.#samples = new Map(fields.map((field) => [field, []]));
  }

  add(feature: StoredRecord): void {
    const { record } = feature;
    this.#features++;
    countPin(this.#pins, feature, 1);
    for (const field of Object.keys(record)) {
      if (field === "typed" && hasPlainerTexts(record)) continue;
      const samples = this.#samples.get(field) ?? [];
      if (samples.length < SAMPLES_PER_FIELD) samples.push(textToType(record, field) ?? "");
      this.#samples.set(field, samples);
    }
  }

  /** A field keeps the type that it had, so that a column does not come and go under a GIS project. */
  contents(around: Surroundings, earlier: LayerField[] = []): Contents {
    const before = new Map(earlier.map((field) => [field.name, field]));
    const ofTable = tableLocaleOf([...this.#samples.values()], around.locale);
    const fields = [...this.#samples].map(([name, samples]) =>
      judgeColumn(name, samples, { ...around, ofTable }, before.get(name)),
    );
    return { features: this.#features, ...this.#pins, fields, locale: around.locale };
  }
}
