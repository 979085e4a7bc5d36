import { deserialize, serialize } from "node:v8";
import type { MessagePort } from "node:worker_threads";
import { packOutcome, unpackOutcome } from "./outcome.ts";

/** What a task may ask of the thread that started it. */
export type Services = Record<string, (...args: never[]) => unknown>;

/** Calls one of those services, from the task's thread. */
export type Ask = (service: string, ...args: unknown[]) => Promise<unknown>;

export function answerRequests(port: MessagePort, services: Services): void {
  port.on("message", async ([id, service, args]: [number, string, Uint8Array]) => {
    port.postMessage([id, await packOutcome(() => services[service]?.(...(deserialize(args) as never[])))]);
  });
}

export function askThrough(port: MessagePort): Ask {
  const waiting = new Map<number, (packed: Uint8Array) => void>();
  let asked = 0;
  port.on("message", ([id, packed]: [number, Uint8Array]) => {
    waiting.get(id)?.(packed);
    waiting.delete(id);
  });
  return (service, ...args) =>
    new Promise<Uint8Array>((resolve) => {
      waiting.set(++asked, resolve);
      port.postMessage([asked, service, serialize(args)]);
    }).then(unpackOutcome);
}
