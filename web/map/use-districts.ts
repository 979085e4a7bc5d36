import type { Bounds } from "../../server/model/layer/bounds.ts";
import type { District } from "../../server/model/layer/layer-filter.ts";
import { useApi } from "../api.ts";

export type ListedDistrict = District & { bounds: Bounds };

const NONE: ListedDistrict[] = [];

/** The town's districts and, for those who are signed in, the areas of its sets. */
export function useDistricts(): ListedDistrict[] {
  return useApi<ListedDistrict[]>("/api/districts").data ?? NONE;
}
