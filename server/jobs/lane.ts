import { setMaxListeners } from "node:events";
import { TakenOverError } from "../model/errors.ts";
import type { Claims } from "./claims.ts";
import type { Claim, Queue } from "./queue.ts";

/** Every change to a table is announced, so this only finds what a lost connection has hidden. */
const IDLE_LOOK_MS = 20_000;
/** While work is due that cannot be had yet, or the database is away. */
const BUSY_LOOK_MS = 1000;
/** A key that is still wanted after its job starts a little later each time, so work that gets nowhere does not spin. */
const PACE_STEP_MS = 50;
/** A few at a time, so that workers that wake together share the jobs. */
const JOBS_PER_TAKE = 8;

interface Running extends Claim {
  key: string;
  ending: AbortController;
  renewedAt: number;
  done?: Promise<void>;
}

export interface LaneOptions {
  claims: Claims;
  leaseSeconds: number;
  onJobEnd(): void;
  onError(error: unknown): void;
}

/** One queue's work in one process: it makes jobs of what is wanted, and fills its slots with them. */
export class Lane {
  readonly queue: Queue;
  readonly #options: LaneOptions;
  readonly #running = new Set<Running>();
  /** Jobs that have ended, of which the database has not heard yet. */
  readonly #ended = new Map<Claim, "complete" | "retry">();
  /** For each key that has been wanted ever since its first job: its jobs so far, and when the next may start. */
  #paces = new Map<string, { jobs: number; nextAt: number }>();
  #hasBacklog = false;
  #addedAt = 0;
  #isWoken = false;
  #isStopped = false;
  #looking?: Promise<void>;
  #timer?: NodeJS.Timeout;
  /** Since when it has been trying, in vain, to look for work. */
  lookingSince?: number;

  constructor(queue: Queue, options: LaneOptions) {
    this.queue = queue;
    this.#options = options;
  }

  /** With `hasBacklog`, jobs are known to be waiting. */
  wake(hasBacklog = false): void {
    this.#hasBacklog ||= hasBacklog;
    this.#isWoken = true;
    this.#looking ??= this.#lookWhileWoken();
  }

  async renew(jobs = [...this.#running]): Promise<void> {
    if (!jobs.length) return;
    const askedAt = Date.now();
    const held = await this.#options.claims.renew(this.queue.name, jobs);
    for (const job of jobs) {
      if (held.includes(job.id)) job.renewedAt = askedAt;
      else job.ending.abort(new TakenOverError());
    }
  }

  /** Waits for the work that is due now. */
  async drain(): Promise<void> {
    this.wake();
    while (this.#looking || this.#running.size) await this.#settled();
  }

  /** Tells its jobs to stop, and waits for them. Says whether there were any. */
  async stop(): Promise<boolean> {
    this.#isStopped = true;
    await this.#looking;
    const wasBusy = this.#running.size > 0;
    for (const job of this.#running) job.ending.abort();
    while (this.#looking || this.#running.size) await this.#settled();
    clearTimeout(this.#timer);
    return wasBusy;
  }

  #settled(): Promise<unknown> {
    return Promise.all([this.#looking, ...[...this.#running].map(({ done }) => done)]);
  }

  async #lookWhileWoken(): Promise<void> {
    while (this.#isWoken) {
      this.#isWoken = false;
      this.lookingSince ??= Date.now();
      const waitMs = await this.#look().then(
        (wait) => {
          this.lookingSince = undefined;
          return wait;
        },
        (error) => {
          this.#options.onError(error);
          return BUSY_LOOK_MS;
        },
      );
      clearTimeout(this.#timer);
      if (!this.#isStopped) this.#timer = setTimeout(() => this.wake(), waitMs);
    }
    this.#looking = undefined;
  }

  /** Gives the time until it should look again. */
  async #look(): Promise<number> {
    const { claims } = this.#options;
    for (const [claim, outcome] of this.#ended) {
      await claims[outcome](this.queue.name, claim);
      this.#ended.delete(claim);
    }
    if (!this.#room) return IDLE_LOOK_MS;
    // With a thousand jobs waiting, listing them all at the end of each would cost more than the work.
    const isListed = this.#hasBacklog && Date.now() - this.#addedAt < BUSY_LOOK_MS;
    const waitMs = isListed ? BUSY_LOOK_MS : await this.#addWanted();
    while (this.#hasBacklog && this.#room) {
      const [count, askedAt] = [Math.min(this.#room, JOBS_PER_TAKE), Date.now()];
      const taken = await claims.take(this.queue.name, count);
      this.#hasBacklog = taken.length === count;
      for (const claim of taken) this.#start({ ...claim, ending: new AbortController(), renewedAt: askedAt });
    }
    return isListed && !this.#hasBacklog ? 0 : waitMs;
  }

  get #room(): number {
    return this.#isStopped ? 0 : this.queue.slots - this.#running.size;
  }

  async #addWanted(): Promise<number> {
    const mine = new Set([...this.#running].map(({ key }) => key));
    const all = await this.queue.wanted();
    const keys = new Set(all.map(({ key }) => key));
    this.#paces = new Map([...this.#paces].filter(([key]) => keys.has(key)));
    const wanted = all
      .filter(({ key }) => !mine.has(key))
      .map((one) => ({
        ...one,
        waitMs: Math.max(one.waitMs ?? 0, (this.#paces.get(one.key)?.nextAt ?? 0) - Date.now()),
      }));
    const due = wanted.filter(({ waitMs }) => waitMs <= 0);
    if (due.length) {
      await this.#options.claims.add(this.queue.name, due);
      [this.#hasBacklog, this.#addedAt] = [true, Date.now()];
    }
    return wanted.reduce((least, { waitMs }) => Math.min(least, waitMs > 0 ? waitMs : BUSY_LOOK_MS), IDLE_LOOK_MS);
  }

  #start(job: Running): void {
    const { leaseSeconds, onError, onJobEnd } = this.#options;
    const { id, retryCount, key, ending } = job;
    const confirm = async (): Promise<void> => {
      if (Date.now() - job.renewedAt > (leaseSeconds * 1000) / 2) await this.renew([job]);
      ending.signal.throwIfAborted();
    };
    const work = async (): Promise<unknown> => this.queue.work({ id, retryCount, key, signal: ending.signal, confirm });
    const jobs = this.#paces.get(key)?.jobs ?? 0;
    this.#paces.set(key, { jobs: jobs + 1, nextAt: Date.now() + Math.min(jobs * PACE_STEP_MS, BUSY_LOOK_MS) });
    setMaxListeners(0, ending.signal);
    this.#running.add(job);
    job.done = work()
      .then(
        () => this.#ended.set(job, "complete"),
        (error) => {
          this.#ended.set(job, "retry");
          onError(error);
        },
      )
      .then(() => {
        this.#running.delete(job);
        this.wake();
        onJobEnd();
      });
  }
}
