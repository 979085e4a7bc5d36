import { beginRun } from "../../ingest/begin-run.ts";
import { definitionOf } from "../../ingest/definition.ts";
import { isSame } from "../../ingest/differences.ts";
import { kindOf } from "../../ingest/kinds/kinds.ts";
import type { Actor } from "../../model/account.ts";
import { UsageError } from "../../model/errors.ts";
import type { Run, RunStatus } from "../../model/source/run.ts";
import { changingLayers, endOrphanGrants } from "../../store/access/layer-grants.ts";
import type { Database, Sql } from "../../store/db/database.ts";
import { forgetSource } from "../../store/merged/rows.ts";
import { forgetOldViews } from "../../store/merged/views.ts";
import { failPending } from "../../store/runs/frontier.ts";
import { activeRun, getRun, listRuns, lockSource, moveRun, moveToFront } from "../../store/runs/runs.ts";
import { firstFetches } from "../../store/runs/saved-pages.ts";
import { dropStaged } from "../../store/runs/staged-records.ts";
import { deleteSource, getSource, type Source } from "../../store/sources/sources.ts";
import { refuseRewriting } from "../import/past-file.ts";
import { guardApproval, guardSharedLayers } from "../sources/guards.ts";
import { leaveLayer } from "../sources/leave-layer.ts";
import { withLiveSettings } from "../sources/put-source.ts";

/** A source with a run under way is refused: a worker may be writing its features. */
export async function removeSource(db: Database, source: Source): Promise<void> {
  await changingLayers(db, async (tx) => {
    await lockSource(tx, source.id);
    await refuseIfBusy(tx, source);
    await leaveLayer(tx, source, "removed");
    await forgetSource(tx, source.layer, source.name);
    await deleteSource(tx, source.id);
    await endOrphanGrants(tx);
  });
  await forgetOldViews(db);
}

/**
 * Starts a crawl that a person asks for, or gives the one that is going: two never overlap. One that still reads the
 * site in a way that has since been changed gives way to a new one.
 */
export async function startRun(db: Database, { id, name }: Source): Promise<Run> {
  const run = await db.transaction(async (tx) => {
    await lockSource(tx, id);
    const [source, going] = [await getSource(tx, name), await activeRun(tx, id)];
    if (kindOf(source.settings).isHandedIn) {
      if (going) return going;
      throw new UsageError(`${name} is an imported file, with no site to crawl. Use \`import\` or \`replay\`.`);
    }
    const why = "A new run was started in its place, because the source had been changed.";
    if (going && !(isOutdated(going, source) && (await stopCrawling(tx, going, why)))) return going;
    return beginRun(tx, { sourceId: id, trigger: "manual" });
  });
  await dropStaged(db, id);
  return run;
}

function isOutdated(run: Run, { settings, extractionId }: Source): boolean {
  // A repair is tried with a wrapper that the source does not have yet.
  const isRetaught = run.trigger !== "repair" && !kindOf(settings).hasOwnFields && run.extractionId !== extractionId;
  return isRetaught || !isSame(withLiveSettings(run.settings, settings), settings);
}

/** Runs the source's current wrapper and the current reference over its latest saved pages, fetching nothing. */
export function startReplay(db: Database, source: Source): Promise<Run> {
  return db.transaction(async (tx) => {
    await lockSource(tx, source.id);
    await refuseIfBusy(tx, source);
    // A held crawl's pages may be read better now. A held file would be no better, and is not the layer's.
    const [basis] = await listRuns(
      tx,
      source.id,
      1,
      kindOf(source.settings).isHandedIn ? ["published"] : ["published", "held"],
    );
    if (!basis || !(await firstFetches(tx, basis, ["list"], 1)).length) {
      const advice = kindOf(source.settings).isHandedIn ? "Publish or import a file" : "Crawl it";
      throw new UsageError(`${source.name} has no saved pages to replay. ${advice} first.`);
    }
    const sameFile = kindOf(basis.settings).isHandedIn && {
      settings: withLiveSettings(basis.settings, source.settings),
      extractionId: basis.extractionId,
    };
    return beginRun(tx, { sourceId: source.id, trigger: "replay", basisRunId: basis.id, ...sameFile });
  });
}

export async function cancelRun(db: Database, run: Run): Promise<void> {
  const stopped = await db.transaction((tx) => stopCrawling(tx, run, "The run was cancelled."));
  if (!stopped) throw await wrongStatus(db, run, "crawling", "cancelled");
  await dropStaged(db, run.sourceId);
}

/** A person's word that a held run is right. A worker then publishes it, under the id that this gives. */
export function approveRun(db: Database, run: Run, caller: Actor): Promise<number> {
  return changingLayers(db, async (tx) => {
    await lockSource(tx, run.sourceId);
    const source = await getSource(tx, run.source);
    await refuseIfBusy(tx, source);
    const { extraction } = await definitionOf(tx, source.settings.data ? source : run);
    if (run.trigger !== "geocode")
      await guardSharedLayers(tx, caller, source, { settings: source.settings, extraction });
    await guardApproval(tx, caller, source, run);
    if (run.asOf && run.status === "held") await refuseRewriting(tx, source.layer, source.name, run.asOf);
    if (!(await moveRun(tx, run.id, "held", "publishing"))) throw await wrongStatus(tx, run, "held", "published");
    return moveToFront(tx, run);
  });
}

export async function discardRun(db: Database, run: Run): Promise<void> {
  if (!(await moveRun(db, run.id, "held", "discarded"))) throw await wrongStatus(db, run, "held", "discarded");
  await dropStaged(db, run.sourceId);
}

async function stopCrawling(tx: Sql, run: Run, why: string): Promise<boolean> {
  const moved = await moveRun(tx, run.id, "crawling", "cancelled");
  if (moved) await failPending(tx, run.id, why);
  return moved;
}

export async function refuseIfBusy(sql: Sql, source: Source): Promise<void> {
  const run = await activeRun(sql, source.id);
  if (!run) return;
  throw new UsageError(
    `${source.name} is busy with run ${run.id}. Wait for it, or cancel it. \`crawl\` finishes it, and \`run cancel ${run.id}\` stops it.`,
  );
}

async function wrongStatus(sql: Sql, run: Run, needed: RunStatus, outcome: string): Promise<UsageError> {
  const { status } = await getRun(sql, run.id);
  return new UsageError(`Run ${run.id} is ${status}. Only a run that is ${needed} can be ${outcome}.`);
}
