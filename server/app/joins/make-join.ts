import type { JoinReport, Unpartnered } from "../../contract/joins.ts";
import { csvLines } from "../../formats/csv-line.ts";
import type { Context } from "../../ingest/context.ts";
import { UsageError } from "../../model/errors.ts";
import { columnsOf } from "../../model/layer/layer-columns.ts";
import { changingLayers } from "../../store/access/layer-grants.ts";
import { analyse } from "../../store/db/upkeep.ts";
import { insertEdit } from "../../store/edits/edits.ts";
import { insertJoinRows } from "../../store/edits/join-rows.ts";
import { refreshLayerViews } from "../../store/layers/layer-views.ts";
import { storeOwnValues } from "../../store/layers/typed-values.ts";
import { openLayer } from "../layers/open-layer.ts";
import type { JoinPlan } from "./plan-join.ts";

const MAX_JOINS = 10;

/** Lays a planned join over its layer, as an edit. */
export async function makeJoin(
  { db, log }: Context,
  name: string,
  { report, change, rows }: JoinPlan,
  actor: string,
): Promise<JoinReport> {
  if (report.features.alone === report.features.total) {
    throw new UsageError(
      `Nothing in ${report.with} found a partner in ${name}, so nothing was joined. Choose other columns to compare.`,
    );
  }
  if (!report.added.length) throw new UsageError("Choose a column to bring over.");
  await storeOwnValues(
    db,
    change.fields,
    rows.map(([, cells]) => cells),
  );
  const edit = await changingLayers(db, async (tx) => {
    const layer = await openLayer({ db: tx }, name);
    if ((layer.edits?.joins.length ?? 0) >= MAX_JOINS)
      throw new UsageError(`A layer has ${MAX_JOINS} joins at most. Undo one first.`);
    if (columnsOf(layer).some(({ key }) => change.fields.some((field) => field.name === key))) {
      throw new UsageError(`${name} gained a column of the same name meanwhile. Join it again.`);
    }
    const id = await insertEdit(tx, name, { change }, actor);
    await insertJoinRows(tx, id, rows);
    return id;
  });
  await analyse(db, ["join_rows"], rows.length);
  await refreshLayerViews(db, log);
  return { ...report, edit };
}

/** Every row of either side that found no partner. */
export function unpartneredCsv(layer: string, { report, alone }: JoinPlan): string {
  const linesOf = (side: string, all: Unpartnered[]): string[][] =>
    all.map(({ id, name, key, reason }) => [side, id, name, key, reason]);
  return `\ufeff${csvLines([["in", "row_or_id", "name", "compared", "reason"], ...linesOf(report.with, alone.rows), ...linesOf(layer, alone.features)])}`;
}
