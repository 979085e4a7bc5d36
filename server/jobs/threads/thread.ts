import { deserialize } from "node:v8";
import { packOutcome } from "./outcome.ts";
import { askThrough } from "./requests.ts";
import { type Order, workOf } from "./task.ts";

/** What each thread of a pool runs. */
export default function carryOut({ task, args, port }: Order): Promise<Uint8Array> {
  return packOutcome(async () => (await workOf(task))(askThrough(port), ...(deserialize(args) as never[])));
}
