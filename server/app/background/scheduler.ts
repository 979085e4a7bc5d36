import { beginRun } from "../../ingest/begin-run.ts";
import type { Context } from "../../ingest/context.ts";
import { messageOf } from "../../model/errors.ts";
import { dueTimes } from "../../model/source/due-times.ts";
import { activeRun } from "../../store/runs/runs.ts";
import { claimDueRun, listSources } from "../../store/sources/sources.ts";
import { townZone } from "../../store/town/town-zone.ts";
import { raiseOverdueAlerts } from "../alerts/health.ts";

const REVIEW_MS = 20_000;
// Long enough for a run missed during downtime to have started.
const OVERDUE_AFTER_START_MS = 120_000;

export interface Scheduler {
  /** Looks at the schedules now. Changes made by other processes are found in time. */
  review(): Promise<void>;
  stop(): Promise<void>;
}

/** Starts runs when they are due, and raises an alert when a good one is overdue. Any number can share a database. */
export async function startScheduler(context: Context): Promise<Scheduler> {
  const startedAt = Date.now();
  let [reviewing, timer, stopped] = [Promise.resolve(), undefined as NodeJS.Timeout | undefined, false];

  async function startAndAlert(): Promise<number> {
    const nextDue = await startDueRuns(context, new Date());
    if (Date.now() - startedAt > OVERDUE_AFTER_START_MS) await raiseOverdueAlerts(context);
    return nextDue;
  }

  function review(): Promise<void> {
    reviewing = reviewing.then(async () => {
      if (stopped) return;
      const nextDue = await startAndAlert().catch((error) => context.log(`The scheduler: ${messageOf(error)}`, error));
      clearTimeout(timer);
      timer = setTimeout(review, Math.max(Math.min((nextDue ?? Infinity) - Date.now(), REVIEW_MS), 0));
    });
    return reviewing;
  }

  void review();
  return {
    review,
    async stop(): Promise<void> {
      stopped = true;
      await reviewing;
      clearTimeout(timer);
    },
  };
}

/**
 * Starts one run of each source that has fallen due, however many of its times have passed. A source that is busy skips
 * its turn. Gives the time at which the next is due.
 */
export async function startDueRuns({ db }: Context, now: Date): Promise<number> {
  let nextDue = Infinity;
  for (const source of await listSources(db)) {
    const { schedule, timezone } = source.settings;
    if (!schedule || source.paused) continue;
    const zone = timezone ?? (await townZone(db));
    const dueAfter = (time: Date): number => Number(dueTimes(schedule, zone, time, 1)[0]);
    nextDue = Math.min(nextDue, dueAfter(now));
    if (dueAfter(source.scheduledUntil) > Number(now)) continue;
    await db.transaction(async (tx) => {
      if (!(await claimDueRun(tx, source, now)) || (await activeRun(tx, source.id))) return;
      await beginRun(tx, { sourceId: source.id, trigger: "schedule" });
    });
  }
  return nextDue;
}
