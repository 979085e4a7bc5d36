import { isDeepStrictEqual } from "node:util";
import type { VolatileChange } from "../../store/features/volatile-changes.ts";
import type { Outcome } from "./find-changes.ts";

/** The volatile values that a run changes. A feature that goes falls back on those of its version. */
export function volatileChangesIn({ before, shown }: Outcome, fields: string[]): VolatileChange[] {
  if (!before || shown === before) return [];
  const [old, now] = [before.latestRecord ?? before.record, (shown ?? before).record];
  return fields.flatMap((field) => (isDeepStrictEqual(old[field], now[field]) ? [] : { featureId: before.id, field }));
}
