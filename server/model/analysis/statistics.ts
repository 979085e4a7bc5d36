export const DEFAULT_MIN_COUNT = 5;

/** The rows that are no polygon's. */
export const OTHER_ROWS = { all: "Whole layer", outside: "In no area", unlocated: "Not located" } as const;

export interface Figure {
  /** An area's name, or one of `OTHER_ROWS`. */
  area: string;
  row: "area" | keyof typeof OTHER_ROWS;
  /** As `2026-03`. */
  month: string;
  /** A value of the grouping field, which is empty for the units that lack it. Null is all of them together. */
  group: string | null;
  /** Units, each counted once, less those that are left out. */
  count: number;
  leftOut: Record<LeftOut["cause"], number>;
  /** The count is too small for quartiles, which are then null. */
  hidden: boolean;
  q1: number | null;
  median: number | null;
  q3: number | null;
}

export interface Period {
  month: string;
  /** `partial` is where a source was not crawled, or no crawl of it read every page. */
  coverage: "full" | "partial" | "none";
  notCrawled: string[];
  incomplete: string[];
  listings: number;
  /** What the listings come to once reposts and copies are merged. */
  units: number;
  /** Units whose field is missing, is no number, or is several. */
  withoutValue: number;
  /** Units whose price was for another period, and was brought to the figures' own. */
  converted: number;
}

/** A unit that no figure of a month counts. */
export interface LeftOut {
  id: string;
  source: string;
  url: string;
  address: string;
  placeId: string | null;
  month: string;
  area: string;
  group: string | null;
  cause: "outlier" | "otherTerms" | "noValue";
  /** The field's text. */
  written: string;
  why: string;
}

export interface Outlier extends LeftOut {
  value: number;
  /** The range outside which a value was left out. */
  fences: [low: number, high: number];
}

export interface Statistics {
  layer: string;
  field: string;
  /** The ISO 4217 code that most values have. */
  currency: string | null;
  /** The period that prices are for, such as `month`, if any states one. */
  per: string | null;
  /** The town's, in which months begin. */
  timezone: string;
  groupBy: string | null;
  /** The town's file whose polygons were used. */
  areaSet: string | null;
  /** Ask as of this moment to get these very figures again. */
  asOf: string;
  minCount: number;
  areas: string[];
  groups: string[];
  periods: Period[];
  figures: Figure[];
  outliers: Outlier[];
  /** The outliers, and every other unit that is left out. */
  leftOut: LeftOut[];
  warnings: string[];
}
