import type { DataRecord } from "../../model/record.ts";
import { steadyTexts } from "./views.ts";

interface View {
  markup: string;
  rows: Set<string>;
}

/** How a state of the page stands to those before it. */
export interface Gain {
  /** The texts of its new records. */
  texts: string[];
  /** Records of the state before are no longer there. */
  replaces: boolean;
}

/** The fewest states of a changing page that hold all the records that it has shown. */
export class Harvest {
  /** How many records each batch brought. */
  readonly batches: number[] = [];
  /** Words of the record that the page now shows last. */
  lastText = "";
  readonly #volatile?: string[];
  readonly #seen = new Set<string>();
  #views: View[] = [];

  constructor(volatile?: string[]) {
    this.#volatile = volatile;
  }

  get views(): string[] {
    return this.#views.map(({ markup }) => markup);
  }

  /** With `addsOnly`, a state that has lost records is some other list, and is not kept. */
  add(markup: string, records: DataRecord[], addsOnly = false): Gain | undefined {
    const texts = records.map((record) => steadyTexts(record, this.#volatile));
    const rows = new Set(texts.map((own) => JSON.stringify(own)));
    const fresh = texts.filter((own) => !this.#seen.has(JSON.stringify(own)));
    const [earlier, last] = [this.#views.at(-2), this.#views.at(-1)];
    const lost = [...(last?.rows ?? [])].filter((row) => !rows.has(row));
    const gain = fresh.length ? { texts: fresh.flat(), replaces: lost.length > 0 } : undefined;
    if (lost.length && (addsOnly || !gain)) return gain;
    if (lost.every((row) => earlier?.rows.has(row))) this.#views.pop();
    this.#views.push({ markup, rows });
    for (const row of rows) this.#seen.add(row);
    if (gain) this.batches.push(fresh.length);
    this.lastText = texts.at(-1)?.find((text) => !/^(https?:|\/)/.test(text)) ?? this.lastText;
    return gain;
  }

  /** It grew by equal batches and then a smaller one, so a request for another was one past the end. */
  get hasTailedOff(): boolean {
    const earlier = this.batches.slice(0, -1);
    return this.#views.length === 1 && new Set(earlier).size === 1 && (this.batches.at(-1) ?? 0) < (earlier[0] ?? 0);
  }
}
