import type { MessagePort } from "node:worker_threads";
import type { Ask } from "./requests.ts";

/** Work that a thread can be told to do. */
export interface Task {
  /** The built module that defines it. A thread imports that to find it. */
  module: string;
  name: string;
  /** The subject of "… took longer than the limit", such as "Reading the page". */
  doing: string;
  limitSeconds: number;
}

/** What a thread is handed. */
export interface Order {
  task: Task;
  args: Uint8Array;
  id: number;
}

/** What a thread sends when a task first has something to ask. Most never do, and a channel costs more than they take. */
export interface Call {
  orderId: number;
  port: MessagePort;
}

type Work = (ask: Ask, ...args: never[]) => unknown;

const defined = new Map<string, Work>();

/** Call it as a module loads, so that it happens in every thread that imports the module. */
export function defineTask(moduleUrl: string, description: Omit<Task, "module">, work: Work): Task {
  // Tests load the source, and threads the build.
  const module = moduleUrl.replace(/\/server\/((?:(?!\/server\/).)+)\.ts$/, "/dist/$1.js");
  defined.set(`${module}#${description.name}`, work);
  return { ...description, module };
}

export async function workOf({ module, name }: Task): Promise<Work> {
  const key = `${module}#${name}`;
  if (!defined.has(key)) await import(module);
  return defined.get(key) as Work;
}
