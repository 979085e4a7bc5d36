import { expect, test } from "vitest";
import { stallOf } from "../../server/jobs/stall.ts";

const AT_WORK = { running: 1, waitingSeconds: null, overdueSeconds: null, retries: 0, blockedSeconds: null };

test.each([
  ["all slots have long been at work", { waitingSeconds: 600 }, 0, /^well$/],
  ["a dead worker is about to be taken over", { overdueSeconds: 4 }, 0, /^well$/],
  ["a job has failed once", { retries: 1 }, 0, /^well$/],
  ["a dead worker keeps its job", { overdueSeconds: 60 }, 0, /silent/],
  ["a job fails again and again", { retries: 6 }, 0, /keeps failing/],
  ["nobody takes the jobs", { running: 0, waitingSeconds: 60 }, 0, /no worker/],
  ["a lock is never given up", { blockedSeconds: 60 }, 0, /lock/],
  ["its own queries hang or fail", {}, 60, /cannot look/],
])("%s", (_, state, lookingSeconds, verdict) => {
  expect(stallOf({ ...AT_WORK, ...state }, lookingSeconds) ?? "well").toMatch(verdict);
});
