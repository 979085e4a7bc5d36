import { setTimeout as sleep } from "node:timers/promises";
import type { ApiContext } from "../api/http/route.ts";
import { startRun } from "../app/runs/run-control.ts";
import { backdateRun } from "../store/runs/backdate.ts";
import { activeRun, listRuns } from "../store/runs/runs.ts";
import { getSource } from "../store/sources/sources.ts";
import { classifieds, editionAt } from "./sites/classifieds.ts";

/** The last is this month's. */
const RENTAL_CRAWLS = 6;

const POLL_MS = 25;

/**
 * Gives the rentals a past. Each month's edition is really crawled, and its run is then dated as if that had been done
 * in its month. It goes on from the last crawl, and a worker must be running.
 */
export async function crawlBackIssues({ db, log }: ApiContext): Promise<void> {
  const source = await getSource(db, classifieds.name);
  const now = new Date();
  for (let told = false; ; told = true) {
    while (await activeRun(db, source.id)) await sleep(POLL_MS);
    const runs = await listRuns(db, source.id, RENTAL_CRAWLS);
    const [latest] = runs;
    if (latest?.status !== "published" || runs.length === RENTAL_CRAWLS) return;
    if (!told) log(`Crawling ${RENTAL_CRAWLS} monthly editions of the rentals, and dating the earlier ones back…`);
    const monthsAgo = editionAt(RENTAL_CRAWLS) - editionAt(runs.length);
    await backdateRun(db, latest.id, new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() - monthsAgo, 15, 8)));
    await startRun(db, source);
  }
}
