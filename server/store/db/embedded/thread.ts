import { Worker } from "node:worker_threads";
import { packageFile } from "../../../lib/files.ts";
import { messageOf, UnavailableError } from "../../../model/errors.ts";
import { DiskFullError, foundNoRoom } from "../database.ts";
import type { Outcome, Statement, WorkerReply, WorkerRequest } from "./worker.ts";

// PGlite ignores statement_timeout, so a statement that hangs can only be ended with its thread.
const WATCHDOG_MS = 180_000;

/** The thread that runs PGlite, until it is closed or fails. Each reply goes to the request whose id it bears. */
export class DatabaseThread {
  readonly #folder: string;
  readonly #worker: Worker;
  readonly #waiting = new Map<number, (outcome: Outcome) => void>();
  #lastId = 0;
  #ending?: Promise<void>;
  /** Only then may another thread open the folder. */
  hasEnded = false;

  constructor(folder: string, hear: (payload: string) => void) {
    this.#folder = folder;
    this.#worker = new Worker(packageFile("dist/store/db/embedded/worker.js"), { workerData: folder, execArgv: [] })
      .on("message", (reply: WorkerReply) => {
        if ("payload" in reply) hear(reply.payload);
        else if ("fatal" in reply && reply.fatal) this.#end(reply.message);
        else this.#waiting.get(reply.id ?? 0)?.(reply);
      })
      .on("error", (error) => this.#end(messageOf(error)))
      .on("exit", () => this.#end("it stopped"));
  }

  async ask(statement: Statement): Promise<unknown[]> {
    const id = ++this.#lastId;
    this.#worker.postMessage({ id, statement } satisfies WorkerRequest);
    const watchdog = setTimeout(() => this.#end("it stopped answering"), WATCHDOG_MS);
    const outcome = await new Promise<Outcome>((resolve) => this.#waiting.set(id, resolve));
    this.#waiting.delete(id);
    clearTimeout(watchdog);
    if ("rows" in outcome) return outcome.rows;
    if (foundNoRoom(outcome)) throw new DiskFullError();
    if (outcome.fatal) {
      throw new UnavailableError(
        `The database in ${this.#folder} failed: ${outcome.message}. Check that the disk has room and the folder is whole.`,
      );
    }
    throw Object.assign(new Error(outcome.message), { code: outcome.code });
  }

  async close(): Promise<void> {
    if (!this.#ending) await this.ask("close");
    await this.#end("it was closed");
  }

  #end(message: string): Promise<void> {
    this.#ending ??= this.#worker.terminate().then(() => {
      this.hasEnded = true;
      for (const answer of this.#waiting.values()) answer({ message, fatal: true });
    });
    return this.#ending;
  }
}
