import { setMaxListeners } from "node:events";
import { HttpClient } from "../../crawl/http-client.ts";
import type { Context } from "../../ingest/context.ts";
import { HostTurn } from "../../ingest/crawl/host-turn.ts";
import { lookAgain } from "../../ingest/crawl/whole-lists.ts";
import { workHost } from "../../ingest/crawl/work-host.ts";
import { finishRun } from "../../ingest/publish/finish-run.ts";
import { followSettledTown, followTown } from "../../ingest/publish/follow-town/follow-town.ts";
import { messageOf } from "../../model/errors.ts";
import { reclaimSpace } from "../../store/db/upkeep.ts";
import { hostsWithWork } from "../../store/runs/hosts.ts";
import { type Lease, takeLease } from "../../store/runs/leases.ts";
import { runsToFinish } from "../../store/runs/runs.ts";
import { deliverAlerts } from "../alerts/deliver.ts";
import { applyDecisions } from "../review/apply-decisions.ts";

const POLL_MS = 500;
const MAX_HOSTS_AT_ONCE = 8;

/** Takes work from the database: a turn at a host, a run to finish, alerts to send. Any number can share one. */
export class Worker {
  readonly #context: Context;
  readonly #client: HttpClient;
  readonly #sourceId?: number;
  readonly #stopping = new AbortController();
  readonly #tasks = new Map<string, Promise<void>>();
  readonly #loop: Promise<void>;
  #wake?: () => void;
  #woken = false;

  /** With `sourceId`, it works for that source alone, as a command that will soon exit should. */
  constructor(context: Context, sourceId?: number) {
    this.#context = context;
    this.#client = new HttpClient(context.settings);
    this.#sourceId = sourceId;
    setMaxListeners(0, this.#stopping.signal);
    this.#loop = this.#run();
  }

  /** Looks for work now, not at the next poll. */
  wake(): void {
    this.#woken = true;
    this.#wake?.();
  }

  /** Leaves pages that are in flight in the queue, and lets a run that is being finished finish. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    this.wake();
    await this.#loop;
    await this.#client.close();
    await Promise.all(this.#tasks.values());
  }

  async #run(): Promise<void> {
    while (!this.#stopping.signal.aborted) {
      this.#woken = false;
      await this.#takeWork().catch((error) => this.#report(error));
      if (this.#woken) continue;
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, POLL_MS);
        this.#wake = (): void => resolve(clearTimeout(timer));
      });
    }
  }

  async #takeWork(): Promise<void> {
    const context = this.#context;
    for (const runId of await runsToFinish(context.db, this.#sourceId)) {
      await this.#startLeased(`run ${runId}`, async (lease) => {
        if (await lookAgain(context, runId)) return;
        await finishRun(context, runId, lease);
        await followTown(context, this.#sourceId);
        await applyDecisions(context, this.#sourceId);
        await deliverAlerts(context, this.#sourceId);
        await reclaimSpace(context.db);
      });
    }
    for (const host of await hostsWithWork(context.db, POLL_MS, this.#sourceId)) {
      if (this.#tasks.size >= MAX_HOSTS_AT_ONCE) break;
      await this.#startLeased(`host ${host}`, (lease) =>
        workHost(new HostTurn(context, this.#client, host, lease, this.#stopping.signal), this.#sourceId),
      );
    }
    if (!this.#tasks.has("alerts")) this.#track("alerts", deliverAlerts(context, this.#sourceId));
    if (!this.#tasks.has("town")) this.#track("town", followSettledTown(context, this.#sourceId));
    if (!this.#tasks.has("decisions")) this.#track("decisions", applyDecisions(context, this.#sourceId));
  }

  async #startLeased(name: string, work: (lease: Lease) => Promise<void>): Promise<void> {
    if (this.#tasks.has(name)) return;
    const lease = await takeLease(this.#context.db, name, this.#context.settings.GEOGLEAN_LEASE_SECONDS);
    if (!lease) return;
    // Only success wakes the loop at once, so that a lasting fault is retried at the pace of the poll.
    this.#track(name, work(lease).finally(lease.release), () => this.wake());
  }

  #track(name: string, task: Promise<void>, onSuccess?: () => void): void {
    const tracked = task.finally(() => this.#tasks.delete(name)).then(onSuccess, (error) => this.#report(error));
    this.#tasks.set(name, tracked);
  }

  #report(error: unknown): void {
    this.#context.log(`${messageOf(error)} The worker will try again.`, error);
  }
}
