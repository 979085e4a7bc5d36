export const MEASURES = ["count", "sum", "average"] as const;
export type Measure = (typeof MEASURES)[number];

export const DIMENSIONS = ["area", "category", "month"] as const;
export type Dimension = (typeof DIMENSIONS)[number];

/** What stands for the records that have no area, category or month. */
export const LACKING = {
  outside: "In no area",
  unlocated: "Not located",
  category: "No value",
  month: "No date",
} as const;

export const DEFAULT_PER = { column: 1000, layer: 100 } as const;

/** The records of one area, category and month, as `2026-03`. Null is all of them together. */
export interface Count extends Record<Dimension, string | null> {
  records: number;
  /** The count, the sum or the average. An average of nothing is null. */
  value: number | null;
  /** Records that a sum or an average leaves out, since their field holds no number. */
  withoutValue: number;
  /** For an area, where a rate was asked for: what its value is divided by, and the rate. */
  base?: number | null;
  rate?: number | null;
}

export interface Counts {
  layer: string;
  /** Ask as of this moment to get these very figures again. */
  asOf: string;
  measure: Measure;
  /** The columns that were used. */
  field: string | null;
  by: string | null;
  date: string | null;
  /** The town's file whose polygons were used. */
  areaSet: string | null;
  /** As in `per 1,000 homes`. */
  rate: string | null;
  /** In order, with those of `LACKING` last. They include any area, and any month between two others, that has no records. */
  areas: string[];
  categories: string[];
  months: string[];
  /** One for each mix of the dimensions that has records. */
  figures: Count[];
  warnings: string[];
}
