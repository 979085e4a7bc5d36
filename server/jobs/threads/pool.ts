import { serialize } from "node:v8";
import type { MessagePort } from "node:worker_threads";
import PQueue from "p-queue";
import type { Piscina } from "piscina";
import { packageFile } from "../../lib/files.ts";
import { codeOf, GeogleanError, UnavailableError } from "../../model/errors.ts";
import { unpackOutcome } from "./outcome.ts";
import { answerRequests, type Services } from "./requests.ts";
import type { Call, Order, Task } from "./task.ts";

export interface PoolShape {
  /**
   * With a number, each task has a thread to itself, and an idle thread ends. `"one lasting"` is for tasks that share
   * what is slow to build and cannot be copied: they take turns on one thread whenever they wait.
   */
  threads: number | "one lasting";
  /** The most that one thread may hold. */
  memoryMb: number;
}

const IDLE_MS = 60_000;

/** Threads for work that would stall the server. None starts until it is needed, and none keeps the process alive. */
export class ThreadPool {
  readonly #shape: PoolShape;
  /** Piscina has a queue too, but does not say when a task leaves it, and waiting is no part of a task's time. */
  readonly #queue: PQueue;
  readonly #running = new Map<number, { services: Services; port?: MessagePort }>();
  #lastId = 0;
  #threads?: Promise<Piscina>;

  constructor(shape: PoolShape) {
    this.#shape = shape;
    this.#queue = new PQueue({ concurrency: shape.threads === "one lasting" ? Infinity : shape.threads });
  }

  /** The arguments and the result are copied, so they must be plain data. */
  run(task: Task, args: unknown[], services: Services): Promise<unknown> {
    return this.#queue.add(async () => {
      const id = ++this.#lastId;
      this.#running.set(id, { services });
      try {
        return unpackOutcome(await this.#carryOut({ task, args: serialize(args), id }));
      } finally {
        this.#running.get(id)?.port?.close();
        this.#running.delete(id);
      }
    });
  }

  #answer({ orderId, port }: Call): void {
    const running = this.#running.get(orderId);
    if (!running) return void port.close();
    running.port = port;
    answerRequests(port, running.services);
  }

  async #carryOut(order: Order): Promise<Uint8Array> {
    const { doing, limitSeconds } = order.task;
    this.#threads ??= this.#start();
    const starting = this.#threads;
    const threads = await starting;
    const isShared = this.#shape.threads === "one lasting";
    const overrun = new AbortController();
    const timer = setTimeout(() => {
      overrun.abort();
      if (!isShared || this.#threads !== starting) return;
      // Piscina gives a task that it can abort a thread of its own, so a shared thread is ended here.
      this.#threads = undefined;
      void threads.destroy();
    }, limitSeconds * 1000);
    try {
      return await threads.run(order, { signal: isShared ? undefined : overrun.signal });
    } catch (error) {
      if (overrun.signal.aborted) throw new GeogleanError(`${doing} took longer than the limit of ${limitSeconds} s.`);
      if (codeOf(error) === "ERR_WORKER_OUT_OF_MEMORY")
        throw new GeogleanError(`${doing} needs more memory than the limit of ${this.#shape.memoryMb} MB.`);
      if (this.#threads !== starting) throw new UnavailableError(`${doing} was interrupted. Try again.`);
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  async #start(): Promise<Piscina> {
    const { Piscina } = await import("piscina");
    const { threads, memoryMb } = this.#shape;
    const piscina = new Piscina({
      filename: packageFile("dist/jobs/threads/thread.js"),
      minThreads: 0,
      ...(threads === "one lasting"
        ? { maxThreads: 1, idleTimeout: Infinity, concurrentTasksPerWorker: Number.MAX_SAFE_INTEGER }
        : { maxThreads: threads, idleTimeout: IDLE_MS }),
      resourceLimits: { maxOldGenerationSizeMb: memoryMb },
      // An idle thread would otherwise sleep, and hear neither its timers nor its ports.
      atomics: "disabled",
      execArgv: [],
      recordTiming: false,
    });
    // A task that has a thread's error is rejected with it. An idle thread that fails is simply replaced.
    return piscina.on("error", () => {}).on("message", (call: Call) => this.#answer(call));
  }
}
