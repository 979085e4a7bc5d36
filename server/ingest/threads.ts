import { availableParallelism } from "node:os";
import { DOCUMENT_TIME_LIMIT_MS } from "../document/limits.ts";
import { ThreadPool } from "../jobs/threads/pool.ts";
import type { Ask } from "../jobs/threads/requests.ts";
import { defineTask, type Task } from "../jobs/threads/task.ts";
import type { Database, Sql } from "../store/db/database.ts";
import { borrow, lend } from "../store/db/lend.ts";

type Work<Db, Args extends unknown[], Result> = (db: Db, ...args: Args) => Result | Promise<Result>;
type Limits = Pick<Task, "doing" | "limitSeconds">;
type Place = keyof typeof POOLS;

export const READING_A_PAGE: Limits = { doing: "Reading the page", limitSeconds: 300 };
/** The reader has a limit of its own, whose message says more. */
export const READING_A_DOCUMENT: Limits = {
  doing: "Reading the document",
  limitSeconds: DOCUMENT_TIME_LIMIT_MS / 1000 + READING_A_PAGE.limitSeconds,
};
export const LEARNING: Limits = { doing: "Learning from these pages", limitSeconds: 600 };
export const READING_FILES: Limits = { doing: "Reading the file", limitSeconds: 1800 };
export const ANALYSING: Limits = { doing: "The analysis", limitSeconds: 600 };
const MEMORY_MB = 4096;

const POOLS = {
  // More threads than cores, so that one long job holds up no short one.
  pool: new ThreadPool({ threads: Math.min(availableParallelism() + 2, 8), memoryMb: MEMORY_MB }),
  gazetteer: new ThreadPool({ threads: "one lasting", memoryMb: MEMORY_MB }),
  map: new ThreadPool({ threads: "one lasting", memoryMb: MEMORY_MB }),
};

/** Set once this thread has been given a task. */
let here: Place | undefined;
/** For a borrowed database, the way back to the thread that lent it. */
const lenders = new WeakMap<Sql, Ask>();

/**
 * Makes a function run in the pool of threads, with its caller's database. The other arguments and the result are
 * copied, so they must be plain data. `module` is the `import.meta.url` of the file that this is called in.
 */
export function inPool<Db extends Sql, Args extends unknown[], Result>(
  module: string,
  work: Work<Db, Args, Result>,
  limits: Limits,
): (db: Db, ...args: Args) => Promise<Result> {
  return at("pool", module, work, limits);
}

/** The same, on the one thread that holds the gazetteer. Only there can `storedGazetteer` be called. */
export function besideGazetteer<Db extends Sql, Args extends unknown[], Result>(
  module: string,
  work: Work<Db, Args, Result>,
): (db: Db, ...args: Args) => Promise<Result> {
  return at("gazetteer", module, work, { doing: "Geocoding", limitSeconds: 600 });
}

/** The same, on the one that holds the plain map's indexes, so that a long batch of geocoding keeps no map blank. */
export function besidePlainMap<Db extends Sql, Args extends unknown[], Result>(
  module: string,
  work: Work<Db, Args, Result>,
): (db: Db, ...args: Args) => Promise<Result> {
  return at("map", module, work, { doing: "Drawing the map", limitSeconds: 600 });
}

export function isBesideGazetteer(): boolean {
  return here === "gazetteer";
}

function at<Db extends Sql, Args extends unknown[], Result>(
  place: Place,
  module: string,
  work: Work<Db, Args, Result>,
  limits: Limits,
): (db: Db, ...args: Args) => Promise<Result> {
  const task = defineTask(module, { name: work.name, ...limits }, (ask, kind, ...args) => {
    const db = borrow(ask, kind);
    here = place;
    lenders.set(db, ask);
    return work(db as Sql as Db, ...(args as unknown[] as Args));
  });
  return async (db, ...args) => {
    if (here === place) return work(db, ...args);
    if (!here) return start(db, place, task, args) as Promise<Result>;
    return (lenders.get(db) as Ask)("start", place, task, args) as Promise<Result>;
  };
}

/** Only the first thread has pools, so a task starts another through it. */
function start(db: Sql, place: Place, task: Task, args: unknown[]): Promise<unknown> {
  return lend(db, (loan) =>
    POOLS[place].run(task, [(db as Database).kind, ...args], {
      ...loan,
      start: (...inner: [Place, Task, unknown[]]) => start(db, ...inner),
    }),
  );
}
