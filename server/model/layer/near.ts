import type { Unit } from "../town/distance.ts";

/** The feature of another layer that a feature is nearest to. */
export interface NearestFeature {
  id: string;
  name: string | null;
  metres: number;
}

/** A layer's features that are within a distance of another's. */
export interface Near {
  /** Equal only where the answers are. */
  key: string;
  /** In which distances are given. */
  unit: Unit;
  nearestTo(id: string): NearestFeature | undefined;
}

/** The columns that nearness adds. */
export function nearKeys(unit: Unit): Record<keyof NearestFeature, string> {
  return { name: "near_name", metres: `near_${unit}`, id: "near_id" };
}
