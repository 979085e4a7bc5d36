import type { Figures, Run } from "../../model/source/run.ts";
import { isShared } from "../../store/access/layer-grants.ts";
import type { Sql } from "../../store/db/database.ts";
import { listRuns } from "../../store/runs/runs.ts";
import { definitionOf, fieldsIn, layerOf } from "../definition.ts";
import { kindOf } from "../kinds/kinds.ts";

/** A publisher may add a column at any time, and nobody here has looked at it. Outsiders must not get it unseen. */
export async function doubtsAboutColumns(sql: Sql, run: Run, figures?: Figures): Promise<string[]> {
  const { hasOwnFields, isHandedIn } = kindOf(run.settings);
  const [last] = hasOwnFields && !isHandedIn ? await listRuns(sql, run.sourceId, 1, ["published"]) : [];
  if (!last || !(await isShared(sql, layerOf(run.settings)))) return [];
  const known = [...fieldsIn(await definitionOf(sql, last)), ...Object.keys(last.report?.figures.filled ?? {})];
  const added = Object.keys(figures?.filled ?? {}).filter((field) => !known.includes(field));
  return added.length ? [`It has new columns, and visitors or a token can read this layer: ${added.join(", ")}.`] : [];
}
