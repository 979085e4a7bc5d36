import { explainChanges } from "../../analysis/inventory/explain-change.ts";
import type { MergedChange, MergedView } from "../../model/layer/merged.ts";
import type { Sql } from "../../store/db/database.ts";
import { idsBetween, rowsById } from "../../store/merged/rows.ts";

/** The rows that may differ between two snapshots, each with what has happened to it. One may turn out to be the same. */
export async function mergedChanges(sql: Sql, then: MergedView, now: MergedView): Promise<Map<string, MergedChange>> {
  const ids = await idsBetween(sql, then, now);
  const since = Object.values(then.observed).sort().at(-1) ?? then.at.toISOString();
  return explainChanges(await rowsById(sql, then, ids), await rowsById(sql, now, ids), since);
}
