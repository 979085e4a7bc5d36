import { HttpClient } from "../../crawl/http-client.ts";
import type { Context } from "../../ingest/context.ts";
import { Engine } from "../../jobs/engine.ts";
import { messageOf, TakenOverError } from "../../model/errors.ts";
import { JobStore } from "../../store/db/job-store.ts";
import {
  decisionQueue,
  deliveryQueue,
  digestQueue,
  hostQueue,
  mergingQueue,
  publishingQueue,
  scheduleQueue,
  townLinkQueue,
  townQueue,
  upkeepQueue,
} from "./queues.ts";

export interface Background {
  /** From now on it also starts the runs, reads the town's links and sends the digests that fall due. */
  keepSchedules(): void;
  /** Throws if a queue has stalled. */
  checkHealth(): Promise<void>;
  /** Leaves pages that are in flight in the frontier, and lets a run that is being published finish. */
  stop(): Promise<void>;
}

/**
 * Starts the work that no request waits for. Any number of processes can share a database. With `sourceId`, it works
 * for that source alone, as a command that will soon exit should.
 */
export function startBackground(context: Context, sourceId?: number): Background {
  const scope = { context, sourceId, client: new HttpClient(context.settings) };
  const aftermath = [townQueue(scope), decisionQueue(scope), deliveryQueue(scope), mergingQueue(scope)];
  const engine = new Engine({
    store: new JobStore(context.db),
    queues: [hostQueue(scope), publishingQueue(scope), upkeepQueue(scope), ...aftermath],
    leaseSeconds: context.settings.GEOGLEAN_LEASE_SECONDS,
    onError: (error) =>
      context.log(
        error instanceof TakenOverError ? error.message : `${messageOf(error)} The worker will try again.`,
        error,
      ),
  });
  return {
    keepSchedules(): void {
      engine.add(scheduleQueue(scope));
      engine.add(townLinkQueue(scope));
      engine.add(digestQueue(scope));
    },
    checkHealth: () => engine.checkHealth(),
    async stop(): Promise<void> {
      // No process may come after a command, so it sees to what its run has led to.
      await engine.stop(sourceId ? aftermath.map(({ name }) => name) : []);
      await scope.client.close();
    },
  };
}
