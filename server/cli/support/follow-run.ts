import { setTimeout as sleep } from "node:timers/promises";
import type { Sent } from "../../contract/sent.ts";
import type { RunView } from "../../contract/sources.ts";
import { printable } from "../../lib/printable.ts";
import { GeogleanError, NeedsPersonError, UnavailableError } from "../../model/errors.ts";
import { describeUnseen, isActive, type RunProgress } from "../../model/source/run.ts";
import type { ApiClient } from "./api-client.ts";
import { counted, say, show } from "./say.ts";

// A short run is seen to end at once, and a long one, whose progress takes longer to count, is asked less often.
const POLL_MS = { first: 25, growth: 1.15, longest: 1000 };
// Into a log file, a line this often is enough.
const LOG_EVERY_MS = 3000;
const DATABASE_PATIENCE_MS = 30_000;
const POLLS_PER_HEALTH_CHECK = 8;

/** Shows a run's progress until it ends, and then how it ended. A held or failed run is thrown. */
export async function followRun(api: ApiClient, runId: number, print = show): Promise<void> {
  const run = await waitForEnd(api, runId);
  const { reasons = [], warnings = [] } = run.report ?? {};
  // A quick repair may be published before the next look, and the held run is then discarded.
  if (run.status !== "published" && run.repairRunId) {
    say(`Run ${run.id} is held. ${reasons.join(" ")}\nThe site seems redesigned. Trying a repaired pattern…`);
    return followRun(api, run.repairRunId, print);
  }
  for (const warning of warnings) say(`Warning: ${warning}`);
  for (const sentence of describeUnseen(run.report?.unseen)) say(sentence);
  if (run.status === "published") return print(describeRun(run));
  const why = [...reasons, "The layer is unchanged."].join(" ");
  if (run.status !== "held")
    throw new GeogleanError(`Run ${run.id} ${run.status === "failed" ? "failed" : `was ${run.status}`}. ${why}`);
  throw new NeedsPersonError(
    `Run ${run.id} is held. ${why} See it with \`geoglean run show ${run.id}\`, then use \`run publish ${run.id}\` or \`run discard ${run.id}\`.`,
  );
}

export function describeRun({ id, source, status, report }: Omit<Sent<RunView>, "progress">): string {
  if (!report?.changes) return `${source}: run ${id} is ${status}.`;
  const { figures, changes, complete } = report;
  const found = `${counted(figures.records, "record")}, ${figures.matched.toLocaleString("en")} with a pin`;
  const changed = Object.entries(changes).map(([change, count]) => `${count.toLocaleString("en")} ${change}`);
  return `${source}: run ${id} is published${complete ? "" : ", but incomplete"}. ${found}; ${changed.join(", ")}.`;
}

async function waitForEnd(api: ApiClient, runId: number): Promise<Sent<RunView>> {
  const progress = new ProgressLine();
  let troubledAt: number | undefined;
  const pause = (polls: number): Promise<void> =>
    sleep(Math.min(POLL_MS.first * POLL_MS.growth ** polls, POLL_MS.longest));
  for (let polls = 1; ; await pause(polls++)) {
    try {
      const run = await api.get<RunView>(`/api/runs/${runId}`);
      progress.update(`${run.source}: ${describeProgress(run.progress)}`, !isActive(run.status));
      if (!isActive(run.status)) return run;
      // With the disk full a run can still be read, and would seem only slow.
      if (troubledAt || polls % POLLS_PER_HEALTH_CHECK === 0) await api.get("/api/health");
      troubledAt = undefined;
    } catch (error) {
      if (!(error instanceof UnavailableError)) throw error;
      if (!troubledAt) progress.update(`Run ${runId} is waiting. ${error.message}`, true);
      troubledAt ??= Date.now();
      if (Date.now() - troubledAt < DATABASE_PATIENCE_MS) continue;
      throw new UnavailableError(`${error.message} Run ${runId} goes on from here once that is mended.`);
    }
  }
}

function describeProgress({
  pagesDone,
  pagesFailed,
  pagesPending,
  records,
  waitSeconds,
  waitingFor,
}: RunProgress): string {
  const parts = [
    `${counted(pagesDone, "page")} read`,
    pagesFailed && `${pagesFailed} failed`,
    pagesPending && `${pagesPending} to go`,
    counted(records, "record"),
    waitSeconds > 1 && `${waitingFor ? "trying again in" : "waiting"} ${waitSeconds} s`,
  ];
  return parts.filter(Boolean).join(", ");
}

/** One line that rewrites itself on a terminal, and an occasional line elsewhere. */
class ProgressLine {
  #text = "";
  #shownAt = Date.now();

  update(text: string, isLast: boolean): void {
    if (process.stderr.isTTY) {
      process.stderr.write(`\r${printable(text)}\u001b[K${isLast ? "\n" : ""}`);
    } else if (text !== this.#text && (isLast || Date.now() - this.#shownAt >= LOG_EVERY_MS)) {
      say(text);
      this.#text = text;
      this.#shownAt = Date.now();
    }
  }
}
