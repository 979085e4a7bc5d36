import { append } from "../../lib/group-by.ts";
import { keyOfId, partsOfId, runTogether } from "./lot-id.ts";

interface Identified {
  id: string;
  attributes: Record<string, string>;
}

/** A shorter run of digits could be divided in too many ways. */
const MIN_RUN_TOGETHER = 6;
/** The share of the ids that shows a habit of the file. */
const NEARLY_ALL = 0.95;

/** Finds lots by their ids, however those are padded or divided. An id that is merely like one finds nothing. */
export class LotIds<Lot extends Identified> {
  readonly #lots: Lot[];
  readonly #byKey = new Map<string, Lot[]>();
  #byOtherForm?: Map<string, Lot[]>;

  constructor(lots: Lot[]) {
    this.#lots = lots;
    for (const lot of lots) append(this.#byKey, keyOfId(lot.id), lot);
  }

  /** Several lots only where the id fits them alike. */
  find(id: string): Lot[] {
    const found = this.#byKey.get(keyOfId(id)) ?? (looksWhole(id) ? this.#findByOtherForm(id) : []);
    const asWritten = found.length > 1 ? found.filter((lot) => lot.id.toUpperCase() === id.toUpperCase()) : [];
    return asWritten.length ? asWritten : found;
  }

  /** For an id in another table of the town's, which may be a database's own short number for the lot. */
  findJoined(id: string): Lot[] {
    const found = this.find(id);
    return found.length || looksWhole(id) ? found : this.#findByOtherForm(id);
  }

  #findByOtherForm(id: string): Lot[] {
    this.#byOtherForm ??= otherFormsOf(this.#lots);
    const together = runTogether(id);
    const isDivided = together.length < id.length;
    const byParts = this.#byOtherForm.get(keyOfId(id)) ?? this.#byKey.get(keyOfId(id).replaceAll("-0-", "-"));
    if (byParts || !isDivided) return byParts ?? [];
    // 013-0023 is the file's 0130023, but 13-23 is not 1-323.
    const undivided = this.#byKey.get(keyOfId(together)) ?? [];
    return together.length < MIN_RUN_TOGETHER ? [] : undivided.filter((lot) => lot.id.toUpperCase() === together);
  }
}

/** A plan's `Parcel 2` is no id, unless the town's own are as short. */
export function looksWhole(id: string): boolean {
  return id.length >= MIN_RUN_TOGETHER || partsOfId(id).length > 1;
}

/** By map and lot where the id is something else, by a second id, and without what people leave out of an id. */
function otherFormsOf<Lot extends Identified>(lots: Lot[]): Map<string, Lot[]> {
  const parts = lots.map(({ id }) => partsOfId(id));
  const isHabit = (values: unknown[]): boolean => {
    const typical = values[values.length >> 1];
    return values.filter((value) => value === typical).length >= values.length * NEARLY_ALL;
  };
  const isFixedWidth = isHabit(lots.map(({ id }) => id.replace(/[A-Za-z\d]/g, "0")));
  const hasOnePrefix = isHabit(parts.map(([first]) => first));
  const forms = new Map<string, Lot[]>();
  for (const [at, lot] of lots.entries()) {
    const own = parts[at] as string[];
    const { mapAndLot, otherId } = lot.attributes;
    const together = runTogether(lot.id);
    const shortened = [own.filter((part) => part !== "0"), hasOnePrefix ? own.slice(1) : []];
    const keys = [
      ...[mapAndLot, otherId].map((id) => id && keyOfId(id)),
      isFixedWidth && together.length >= MIN_RUN_TOGETHER && keyOfId(together),
      ...shortened.map((kept) => kept.length > 1 && kept.length < own.length && kept.join("-")),
    ];
    for (const key of new Set(keys)) if (key) append(forms, key, lot);
  }
  return forms;
}
