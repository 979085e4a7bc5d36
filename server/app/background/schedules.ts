import { beginRun } from "../../ingest/begin-run.ts";
import type { Context } from "../../ingest/context.ts";
import { dueTimes } from "../../model/source/due-times.ts";
import type { Sql } from "../../store/db/database.ts";
import { activeRun } from "../../store/runs/runs.ts";
import { claimDueRun, listSources, type Source } from "../../store/sources/sources.ts";
import { townZone } from "../../store/town/town-zone.ts";

/** The sources whose schedules are in force, each with the first of its times for which no run has been started. */
export async function scheduledSources(sql: Sql): Promise<{ source: Source; dueAt: number }[]> {
  const sources = (await listSources(sql)).filter(({ settings, paused }) => settings.schedule && !paused);
  const zone = sources.length ? await townZone(sql) : "";
  return sources.map((source) => {
    const { schedule = "", timezone = zone } = source.settings;
    return { source, dueAt: Number(dueTimes(schedule, timezone, source.scheduledUntil, 1)[0] ?? Infinity) };
  });
}

/** Starts one run of each source that has fallen due, however many of its times have passed. A busy one skips its turn. */
export async function startDueRuns({ db }: Context, now: Date): Promise<void> {
  for (const { source, dueAt } of await scheduledSources(db)) {
    if (dueAt > Number(now)) continue;
    await db.transaction(async (tx) => {
      if (!(await claimDueRun(tx, source, now)) || (await activeRun(tx, source.id))) return;
      await beginRun(tx, { sourceId: source.id, trigger: "schedule" });
    });
  }
}
