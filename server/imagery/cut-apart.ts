import { fork } from "node:child_process";
import { once } from "node:events";
import { packageFile } from "../lib/files.ts";
import { GeogleanError, UsageError } from "../model/errors.ts";
import type { Orthophoto } from "../model/town/imagery.ts";
import type { CutJob } from "./cut-tiles.ts";

export type CutMessage = { share: number } | { orthophoto: Orthophoto } | { error: string; isUsage: boolean };

/** Runs `cutTiles` in a process of its own, so that neither its time nor its memory is the server's. */
export async function cutApart(
  job: CutJob,
  onProgress: (share: number) => void,
  signal: AbortSignal,
): Promise<Orthophoto> {
  signal.throwIfAborted();
  const child = fork(packageFile("dist/imagery/cut-process.js"), {
    execArgv: [],
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  const stop = (): unknown => child.kill("SIGKILL");
  signal.addEventListener("abort", stop);
  let last: CutMessage = { share: 0 };
  child.on("message", (message: CutMessage) => {
    last = message;
    if ("share" in message) onProgress(message.share);
    else stop();
  });
  child.send(job);
  await once(child, "close").finally(() => signal.removeEventListener("abort", stop));
  return resultOf(last);
}

function resultOf(message: CutMessage): Orthophoto {
  if ("orthophoto" in message) return message.orthophoto;
  if ("error" in message) throw new (message.isUsage ? UsageError : GeogleanError)(message.error);
  throw new GeogleanError("The import stopped before its end, perhaps for lack of memory. Try again.");
}
