import type { Run } from "../model/source/run.ts";
import type { Sql } from "../store/db/database.ts";
import { enqueue } from "../store/runs/frontier.ts";
import { getRun, insertRun, type NewRun } from "../store/runs/runs.ts";
import { kindOf } from "./kinds/kinds.ts";

/** Call it in a transaction that has locked the source and found it idle. */
export async function beginRun(tx: Sql, newRun: NewRun): Promise<Run> {
  const run = await getRun(tx, await insertRun(tx, newRun));
  await enqueue(tx, run, kindOf(run.settings).firstRequests(run.settings, run.observedAt));
  return run;
}
