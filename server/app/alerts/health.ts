import type { SourceHealth } from "../../contract/sources.ts";
import type { Context } from "../../ingest/context.ts";
import { kindOf } from "../../ingest/kinds/kinds.ts";
import { channelsOf, overdueAlert } from "../../ingest/publish/alerts.ts";
import { declineOf } from "../../ingest/publish/decline.ts";
import { dueTimes } from "../../model/source/due-times.ts";
import { isActive, type Run, shownRun } from "../../model/source/run.ts";
import { isShared } from "../../store/access/layer-grants.ts";
import { raiseAlert } from "../../store/alerts/alerts.ts";
import type { Sql } from "../../store/db/database.ts";
import { countPublished, listRuns, tellingRun } from "../../store/runs/runs.ts";
import { listSources, type Source } from "../../store/sources/sources.ts";
import { townZone } from "../../store/town/town-zone.ts";

const TREND_RUNS = 10;
const MIN_GRACE_MS = 10 * 60_000;
const MAX_GRACE_MS = 6 * 3_600_000;

export async function healthOf(sql: Sql, source: Source, now = new Date()): Promise<SourceHealth> {
  const { name, layer, paused, settings } = source;
  const good = await listRuns(sql, source.id, TREND_RUNS, ["published"]);
  const lastRun = await tellingRun(sql, source.id);
  const timezone = settings.timezone ?? (await townZone(sql));
  const due = (after: Date, count: number): Date[] =>
    settings.schedule && !paused ? dueTimes(settings.schedule, timezone, after, count) : [];
  const since = Math.max(Number(source.scheduleSince), Number(good[0] ? lookEndedAt(good[0]) : 0));
  const overdue = isOverdue(due(new Date(since), 2), now);
  const decline = await declineOf(sql, source);
  return {
    name,
    layer,
    state: stateOf(lastRun, { paused, overdue, decline }),
    imported: kindOf(settings).isHandedIn,
    taught: !kindOf(settings).hasOwnFields,
    shared: await isShared(sql, layer),
    paused,
    overdue,
    decline,
    schedule: settings.schedule ?? null,
    timezone,
    nextRunAt: due(now, 1)[0] ?? null,
    lastRun: lastRun ? shownRun(lastRun) : null,
    lastGoodRun: good[0] ? shownRun(good[0]) : null,
    ageSeconds: good[0] ? Math.max(Math.round((now.getTime() - good[0].observedAt.getTime()) / 1000), 0) : null,
    ...(await countPublished(sql, source.id)),
    trend: good.map((run) => run.report?.figures.records ?? 0).reverse(),
  };
}

export async function raiseOverdueAlerts({ db, settings }: Context, now = new Date()): Promise<void> {
  for (const source of await listSources(db)) {
    const { overdue, lastRun, lastGoodRun } = await healthOf(db, source, now);
    // After downtime the missed run is under way, and gets its time before anyone is called.
    const catchingUp = lastRun && !lastRun.finishedAt && now.getTime() - lastRun.startedAt.getTime() < MAX_GRACE_MS;
    if (!overdue || catchingUp) continue;
    await raiseAlert(
      db,
      source.id,
      overdueAlert(source.name, lastGoodRun ?? undefined),
      channelsOf(source.settings, settings),
    );
  }
}

/** Reading saved pages again is no new look at the site. */
function lookEndedAt({ trigger, observedAt, finishedAt }: Run): Date {
  return (trigger !== "replay" && finishedAt) || observedAt;
}

/** A good run is overdue one period after it was due, though never under ten minutes or over six hours after. */
function isOverdue([due, following]: Date[], now: Date): boolean {
  if (!due || !following) return false;
  return +now > +due + Math.min(Math.max(+following - +due, MIN_GRACE_MS), MAX_GRACE_MS);
}

function stateOf(
  lastRun: Run | undefined,
  { paused, overdue, decline }: Pick<SourceHealth, "paused" | "overdue" | "decline">,
): SourceHealth["state"] {
  const status = lastRun?.status;
  if (status && isActive(status)) return "running";
  if (status === "held" || status === "failed" || status === "discarded") return status;
  if (paused || overdue) return paused ? "paused" : "overdue";
  if (lastRun?.report?.complete === false) return "incomplete";
  if (decline) return "shrinking";
  return lastRun ? "good" : "new";
}
