import { deserialize, getHeapStatistics } from "node:v8";
import { MessageChannel, parentPort } from "node:worker_threads";
import { MEGABYTE } from "../../lib/files.ts";
import { packOutcome } from "./outcome.ts";
import { type Ask, askThrough } from "./requests.ts";
import { type Call, type Order, workOf } from "./task.ts";

const MAX_LEFT_BYTES = 64 * MEGABYTE;

/** What each thread of a pool runs. */
export default async function carryOut({ task, args, id }: Order): Promise<Uint8Array> {
  const before = getHeapStatistics().total_heap_size;
  const outcome = await packOutcome(async () => (await workOf(task))(askerFor(id), ...(deserialize(args) as never[])));
  if (getHeapStatistics().total_heap_size - before > MAX_LEFT_BYTES) setImmediate(giveMemoryBack);
  return outcome;
}

function askerFor(orderId: number): Ask {
  let ask: Ask | undefined;
  return (...request) => {
    if (!ask) {
      const { port1, port2 } = new MessageChannel();
      parentPort?.postMessage({ orderId, port: port2 } satisfies Call, [port2]);
      ask = askThrough(port1);
    }
    return ask(...request);
  };
}

/** Far below its limit, V8 would keep what a large file left behind for as long as the thread has small tasks. */
async function giveMemoryBack(): Promise<void> {
  const session = new (await import("node:inspector")).Session();
  session.connect();
  session.post("HeapProfiler.collectGarbage", () => setImmediate(() => session.disconnect()));
}
