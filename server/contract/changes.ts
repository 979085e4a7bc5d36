import type { FeatureChange } from "../model/layer/changes.ts";
import type { Change } from "../model/source/run.ts";

/** A layer's changes, as its screen lists them. */
export interface ChangeList {
  /** Of those that are news. */
  counts: Record<Change, number>;
  /** The first of each kind. */
  news: FeatureChange[];
  /** How many more differ in an export alone. */
  others: number;
}
