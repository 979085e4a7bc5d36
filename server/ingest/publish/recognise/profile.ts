import { append } from "../../../lib/group-by.ts";
import { placeIdOf } from "../../../model/analysis/listing.ts";
import { type DataRecord, textsOf } from "../../../model/record.ts";
import type { StoredRecord } from "../../../model/source/run.ts";
import { holds, spellingOf } from "./spelling.ts";

/** A record's values, by which it is known whatever its fields are called. */
export interface Profile {
  /** Its address as it was geocoded, and the door and unit that this came to. */
  address: string;
  place?: string;
  /** All but those that say where it is. */
  values: Value[];
  /** Every value, with its address. */
  whole: string;
}

export interface Value {
  field: string;
  text: string;
  /** From near 0, where every record has the same, to 1, where each has its own. */
  weight: number;
}

export interface Likeness {
  /** Unknown where either has no address. */
  sameAddress?: boolean;
  /** The weight of the values that they have in common, and its share of those that one of them has. */
  weight: number;
  share: number;
}

const COORDINATE = /^-?\d{1,3}\.\d{4,}$/;

/** Gives the profile of a record of the same list as the sample. */
export function profiler(sample: DataRecord[]): (item: StoredRecord) => Profile {
  const texts = new Map<string, string[]>();
  for (const record of sample) for (const field of Object.keys(record)) append(texts, field, textAt(record, field));
  const weights = new Map([...texts].map(([field, all]) => [field, new Set(all).size / all.length]));
  return ({ record, query, geocoding }) => {
    const address = spellingOf(query);
    const all = Object.keys(record)
      .filter((field) => !COORDINATE.test(textAt(record, field)))
      .map((field) => ({ field, text: spellingOf(textAt(record, field)), weight: weights.get(field) ?? 1 }));
    const isAddress = (text: string): boolean =>
      holds(address, text) || (holds(text, address) && text.length < 2 * address.length);
    const door = placeIdOf(geocoding);
    return {
      address,
      place: door && `${door} ${spellingOf(geocoding.unit ?? "")}`,
      values: all.filter(({ text }) => text && !isAddress(text)),
      whole: all.map(({ text }) => text).join(" "),
    };
  };
}

/** A field that one of them has gained or lost does not count against them. Nor does one that is `ignored`. */
export function likenessOf(a: Profile, b: Profile, ignored: (value: Value) => boolean = () => false): Likeness {
  const [there, back] = [foundIn(a, b, ignored), foundIn(b, a, ignored)];
  return { sameAddress: isSameAddress(a, b), ...(there.share >= back.share ? there : back) };
}

export function textAt(record: DataRecord, field: string): string {
  return textsOf(record[field]).join(" ");
}

function foundIn(own: Profile, other: Profile, ignored: (value: Value) => boolean): Likeness {
  let [weight, total] = [0, 0];
  for (const value of own.values) {
    if (ignored(value)) continue;
    total += value.weight;
    // A wrapper may have taken too much or too little of a value.
    const isFound =
      holds(other.whole, value.text) || other.values.some(({ text }) => text.includes(" ") && holds(value.text, text));
    if (isFound) weight += value.weight;
  }
  return { weight, share: total ? weight / total : Number(!own.values.length || other.values.every(ignored)) };
}

function isSameAddress(a: Profile, b: Profile): boolean | undefined {
  if (a.place && a.place === b.place) return true;
  return a.address && b.address ? holds(a.address, b.address) || holds(b.address, a.address) : undefined;
}
