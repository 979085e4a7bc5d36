import type { Run } from "../../model/source/run.ts";
import { asJson, type Sql } from "../db/database.ts";

export interface VolatileChange {
  featureId: string;
  field: string;
}

/** A run that is never published leaves these too. They then tell of a change too many, and never of one too few. */
export async function noteVolatileChanges(sql: Sql, run: Run, changes: VolatileChange[]): Promise<void> {
  if (!changes.length) return;
  await sql.query(
    `insert into volatile_changes select $1, "featureId", field, $2 from json_to_recordset($3) as c ("featureId" text, field text)
     on conflict (source_id, feature_id, field) do update set run_id = excluded.run_id`,
    [run.sourceId, run.id, asJson(changes)],
  );
}

/** What was noted of a field says nothing of a time in which it was not volatile, so it is noted anew. */
export async function noteVolatileFields(sql: Sql, run: Run, last?: Run): Promise<void> {
  const [now, before] = [run.settings.volatile ?? [], last?.settings.volatile ?? []];
  const switched = [...now, ...before].filter((field) => now.includes(field) !== before.includes(field));
  if (!switched.length) return;
  await sql.query("update volatile_changes set run_id = $2 where source_id = $1 and field = any($3)", [
    run.sourceId,
    run.id,
    switched,
  ]);
}
