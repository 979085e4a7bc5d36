import type { QueueState } from "./queue.ts";

const PATIENCE_SECONDS = 45;
/** A takeover follows within a beat or two. */
const TAKEOVER_SECONDS = 15;
/** The waits between them add up to most of a minute. */
const FAILURES = 5;

/** Why a queue's work is not getting done, if it is not. A queue whose slots are all at work is only busy. */
export function stallOf(state: QueueState | undefined, lookingSeconds: number): string | undefined {
  const { running = 0, retries = 0, waitingSeconds, overdueSeconds, blockedSeconds } = state ?? {};
  if (running && (blockedSeconds ?? 0) > PATIENCE_SECONDS) {
    return "it is waiting for a lock that another session of the database holds";
  }
  if ((overdueSeconds ?? 0) > TAKEOVER_SECONDS) return "a worker has gone silent, and none has taken over its job";
  if (retries >= FAILURES) return "a job keeps failing, and the log says why";
  if (lookingSeconds > PATIENCE_SECONDS) return "it cannot look for work";
  if (!running && (waitingSeconds ?? 0) > PATIENCE_SECONDS) return "jobs are waiting, and no worker takes them";
  return undefined;
}
