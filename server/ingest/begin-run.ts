import { startRequests } from "../crawl/paging.ts";
import type { Run } from "../model/source/run.ts";
import type { Sql } from "../store/db/database.ts";
import { enqueue } from "../store/runs/frontier.ts";
import { getRun, insertRun, type NewRun } from "../store/runs/runs.ts";
import { importedRequests } from "./kinds/imported-pages.ts";

/** Call it in a transaction that has locked the source and found it idle. */
export async function beginRun(tx: Sql, newRun: NewRun): Promise<Run> {
  const run = await getRun(tx, await insertRun(tx, newRun));
  const { imported } = run.settings;
  await enqueue(tx, run, imported ? importedRequests(imported) : startRequests(run.settings));
  return run;
}
