import { deserialize, getHeapStatistics } from "node:v8";
import { MEGABYTE } from "../../lib/files.ts";
import { packOutcome } from "./outcome.ts";
import { askThrough } from "./requests.ts";
import { type Order, workOf } from "./task.ts";

const MAX_LEFT_BYTES = 64 * MEGABYTE;

/** What each thread of a pool runs. */
export default async function carryOut({ task, args, port }: Order): Promise<Uint8Array> {
  const before = getHeapStatistics().total_heap_size;
  const outcome = await packOutcome(async () =>
    (await workOf(task))(askThrough(port), ...(deserialize(args) as never[])),
  );
  if (getHeapStatistics().total_heap_size - before > MAX_LEFT_BYTES) setImmediate(giveMemoryBack);
  return outcome;
}

/** Far below its limit, V8 would keep what a large file left behind for as long as the thread has small tasks. */
async function giveMemoryBack(): Promise<void> {
  const session = new (await import("node:inspector")).Session();
  session.connect();
  session.post("HeapProfiler.collectGarbage", () => setImmediate(() => session.disconnect()));
}
