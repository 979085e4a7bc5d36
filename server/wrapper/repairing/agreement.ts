import { type DataRecord, textsOf } from "../../model/record.ts";
import { shareOf, unique } from "../collections.ts";
import { fieldOf } from "../learning/lesson.ts";
import { type Known, textOf } from "./known.ts";

/** Old beside new. It is plain JSON. */
export interface Agreement {
  /** How many records were known, and how many the old wrapper and the new one find on the new pages. */
  records: { known: number; oldWrapper: number; newWrapper: number };
  fields: FieldAgreement[];
  /** Some records that are there before and after. */
  pairs: { before: DataRecord; after: DataRecord }[];
}

export interface FieldAgreement {
  name: string;
  /** In the known records. */
  before: FieldSummary;
  /** In those that the new wrapper finds. */
  after: FieldSummary;
}

export interface FieldSummary {
  /** The share of records that have the field. */
  fill: number;
  values: string[];
}

const SHOWN = 3;

export function measureAgreement(found: DataRecord[], byOldWrapper: DataRecord[], known: Known): Agreement {
  const pairs = pairsIn(found, known);
  // Where records are still there, both sides show the same ones first.
  const [befores, afters] = [pairs.map(({ before }) => before), pairs.map(({ after }) => after)];
  return {
    records: {
      known: known.records.length,
      oldWrapper: byOldWrapper.length,
      newWrapper: found.length,
    },
    fields: known.profiles.map(({ name }) => ({
      name,
      before: summarise(name, known.records, befores),
      after: summarise(name, found, afters),
    })),
    pairs: pairs.slice(0, SHOWN),
  };
}

export function pairsIn(found: DataRecord[], { key, recordWith }: Known): Agreement["pairs"] {
  return found.flatMap((after) => {
    const before = key && recordWith(textOf(after, key.name));
    return before ? [{ before, after }] : [];
  });
}

function summarise(name: string, records: DataRecord[], first: DataRecord[]): FieldSummary {
  const values = [...first, ...records].map((record) => textsOf(fieldOf(record, name)).join("; ")).filter(Boolean);
  return { fill: shareOf(records, (record) => textOf(record, name)), values: unique(values).slice(0, SHOWN) };
}
