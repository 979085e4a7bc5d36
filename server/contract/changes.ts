import type { FeatureChange, Kind } from "../model/layer/changes.ts";

/** A layer's changes, as its screen lists them. */
export interface ChangeList {
  /** Of those that are news. */
  counts: { kind: Kind; count: number }[];
  /** The first of each kind. */
  news: FeatureChange[];
  /** How many more differ in an export alone. */
  others: number;
}
