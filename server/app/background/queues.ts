import type { HttpClient } from "../../crawl/http-client.ts";
import type { Context } from "../../ingest/context.ts";
import { HostTurn, LONGEST_WAIT_IN_TURN_MS } from "../../ingest/crawl/host-turn.ts";
import { lookAgain } from "../../ingest/crawl/whole-lists.ts";
import { workHost } from "../../ingest/crawl/work-host.ts";
import { finishRun } from "../../ingest/publish/finish-run.ts";
import { followTown } from "../../ingest/publish/follow-town/follow-town.ts";
import type { Job, Queue, Wanted } from "../../jobs/queue.ts";
import { deliveriesWanted } from "../../store/alerts/alerts.ts";
import { hasSpaceToReclaim, reclaimSpace } from "../../store/db/embedded/reclaim.ts";
import { fenced } from "../../store/db/fenced.ts";
import { readSetting } from "../../store/db/settings.ts";
import { nextDigestInMs } from "../../store/digests/subscriptions.ts";
import { sourcesBehind } from "../../store/features/repin.ts";
import { layersToMerge } from "../../store/merged/views.ts";
import { hostsWithWork } from "../../store/runs/hosts.ts";
import { runsToFinish } from "../../store/runs/runs.ts";
import { deliverAlerts } from "../alerts/deliver.ts";
import { raiseOverdueAlerts } from "../alerts/health.ts";
import { sendDueDigests } from "../digests/send.ts";
import { followMerged } from "../inventory/open-merged.ts";
import { applyDecisions } from "../review/apply-decisions.ts";
import { refreshLink, scheduledLinks } from "../town/links/refresh-link.ts";
import { scheduledSources, startDueRuns } from "./schedules.ts";

/** A turn is nearly all waiting, for the host's answer or its delay. */
const HOSTS_AT_ONCE = 128;
/** A large run then holds up no small one, and threads are left for reading pages. */
const RUNS_AT_ONCE = 2;
const DELIVERIES_AT_ONCE = 8;
/** A person who changes one of the town's files often changes another next. */
const SETTLING_MS = 2000;
/** Long enough for a run that was missed during downtime to have started. */
const FIRST_OVERDUE_CHECK_MS = 120_000;
const OVERDUE_CHECK_MS = 60_000;

/** What the queues of one process work with. With `sourceId`, they work for that source alone. */
export interface Scope {
  context: Context;
  client: HttpClient;
  sourceId?: number;
}

/** A job is a turn at a host. */
export function hostQueue({ context, client, sourceId }: Scope): Queue {
  return {
    name: "hosts",
    slots: HOSTS_AT_ONCE,
    wakesOn: ["frontier"],
    wanted: async () =>
      (await hostsWithWork(context.db, LONGEST_WAIT_IN_TURN_MS / 2, sourceId)).map(({ host, waitMs, hostsOfRun }) => ({
        key: host,
        waitMs,
        // A source on one site does not wait for all of one that is on a thousand.
        priority: -hostsOfRun,
      })),
    work: (job) => workHost(new HostTurn(within(context, job), client, job), sourceId),
  };
}

/** A job takes a run that has no page left through the gate. */
export function publishingQueue({ context, sourceId }: Scope): Queue {
  return {
    name: "publishing",
    slots: RUNS_AT_ONCE,
    wakesOn: ["runs", "frontier", "hosts"],
    wanted: async () => (await runsToFinish(context.db, sourceId)).map((id) => ({ key: String(id) })),
    async work(job): Promise<void> {
      const [own, runId] = [within(context, job), Number(job.key)];
      if (!(await runsToFinish(own.db, sourceId)).includes(runId) || (await lookAgain(own, runId))) return;
      await finishRun(own, runId);
    },
  };
}

/** A job geocodes a source's features again, once the town's files have stood unchanged for a moment. */
export function townQueue(scope: Scope): Queue {
  const { context, sourceId } = scope;
  let seen: { revision?: string; at: number } | undefined;
  async function wanted(): Promise<Wanted[]> {
    const revision = await readSetting(context.db, "referenceRevision");
    if (!seen || seen.revision !== revision) seen = { revision, at: Date.now() };
    const waitMs = sourceId ? 0 : seen.at + SETTLING_MS - Date.now();
    return (await sourcesBehind(context.db, "town", sourceId)).map(({ id }) => ({ key: String(id), waitMs }));
  }
  return { name: "town", slots: 1, wakesOn: ["settings", "runs"], wanted, work: forSource(scope, followTown) };
}

/** A job brings a source up to the decisions that were made while it was busy. */
export function decisionQueue(scope: Scope): Queue {
  return {
    name: "decisions",
    slots: 1,
    wakesOn: ["decisions", "runs"],
    wanted: async () =>
      (await sourcesBehind(scope.context.db, "decisions", scope.sourceId)).map(({ id }) => ({ key: String(id) })),
    work: forSource(scope, applyDecisions),
  };
}

/** A job sends a source's alerts, oldest first. */
export function deliveryQueue(scope: Scope): Queue {
  return {
    name: "deliveries",
    slots: DELIVERIES_AT_ONCE,
    wakesOn: ["deliveries"],
    wanted: async () =>
      (await deliveriesWanted(scope.context.db, scope.sourceId)).map(({ sourceId, waitMs }) => ({
        key: String(sourceId),
        waitMs,
      })),
    work: forSource(scope, deliverAlerts),
  };
}

/** A job gives the embedded database's dead space back to the disk. */
export function upkeepQueue({ context: { db } }: Scope): Queue {
  return {
    name: "upkeep",
    slots: 1,
    wakesOn: ["publishing", "sources"],
    wanted: async () => ((await hasSpaceToReclaim(db)) ? [{ key: "space" }] : []),
    work: ({ signal }) => reclaimSpace(db, signal),
  };
}

/** One job starts the runs that are due, and another raises an alert where a good run is overdue. */
export function scheduleQueue({ context }: Scope): Queue {
  let overdueCheckAt = Date.now() + FIRST_OVERDUE_CHECK_MS;
  return {
    name: "schedules",
    slots: 2,
    wakesOn: ["sources", "settings"],
    async wanted(): Promise<Wanted[]> {
      const times = (await scheduledSources(context.db)).map(({ dueAt }) => dueAt);
      if (!times.length) return [];
      return [
        { key: "due", waitMs: Math.min(...times) - Date.now() },
        { key: "overdue", waitMs: overdueCheckAt - Date.now() },
      ];
    },
    work(job): Promise<void> {
      if (job.key === "due") return startDueRuns(within(context, job), new Date());
      overdueCheckAt = Date.now() + OVERDUE_CHECK_MS;
      return raiseOverdueAlerts(within(context, job));
    },
  };
}

/** A job reads one of the town's files from its link again. */
export function townLinkQueue({ context }: Scope): Queue {
  return {
    name: "town-links",
    slots: 1,
    wakesOn: ["reference_links", "settings"],
    wanted: async () =>
      (await scheduledLinks(context.db)).map(({ file, dueAt }) => ({ key: file, waitMs: dueAt - Date.now() })),
    async work(job): Promise<void> {
      const [own, { key, signal }] = [within(context, job), job];
      if (!(await scheduledLinks(own.db)).some(({ file, dueAt }) => file === key && dueAt <= Date.now())) return;
      const { outcome, message } = await refreshLink(own, key, { isScheduled: true, signal });
      if (outcome === "held" || outcome === "failed") context.log(`${key} was not refreshed. ${message}`);
    },
  };
}

/** A job brings a layer's merged view up to its sources' latest runs. */
export function mergingQueue({ context, sourceId }: Scope): Queue {
  return {
    name: "merging",
    slots: 1,
    wakesOn: ["runs", "sources"],
    wanted: async () => (await layersToMerge(context.db, sourceId)).map((key) => ({ key })),
    work: (job) => followMerged(context.db, job.key, context.log),
  };
}

/** A job sends the digests that are due. */
export function digestQueue({ context }: Scope): Queue {
  return {
    name: "digests",
    slots: 1,
    wakesOn: ["subscriptions"],
    async wanted(): Promise<Wanted[]> {
      const waitMs = await nextDigestInMs(context.db);
      return waitMs === undefined ? [] : [{ key: "due", waitMs }];
    },
    work: (job) => sendDueDigests(within(context, job), job.signal),
  };
}

/** Another source's job is left undone, and a process that works for all makes it again. */
function forSource({ context, sourceId }: Scope, work: (context: Context, id: number) => Promise<void>): Queue["work"] {
  return async (job) => (!sourceId || sourceId === Number(job.key)) && work(within(context, job), Number(job.key));
}

function within(context: Context, job: Job): Context {
  return { ...context, db: fenced(context.db, job) };
}
