import { UnavailableError } from "../model/errors.ts";
import { Claims } from "./claims.ts";
import { Lane } from "./lane.ts";
import type { JobStore, Queue } from "./queue.ts";
import { stallOf } from "./stall.ts";

const BEATS_PER_LEASE = 6;

export interface EngineOptions {
  store: JobStore;
  queues: Queue[];
  /** A worker that is silent for this long is taken for dead. */
  leaseSeconds: number;
  /** The work will be tried again. */
  onError(error: unknown): void;
}

/** Works the queues that it is handed. Any number of processes can share one store. */
export class Engine {
  readonly #options: EngineOptions;
  readonly #claims: Claims;
  readonly #lanes: Lane[] = [];
  readonly #listening: Promise<void>;
  readonly #timer: NodeJS.Timeout;
  /** The chores that are under way. One that is waiting for a lock holds up none of the others. */
  readonly #chores = new Map<string, Promise<void>>();
  #stopping?: Promise<void>;

  constructor(options: EngineOptions) {
    const { store, queues, leaseSeconds } = options;
    this.#options = options;
    this.#claims = new Claims(store, leaseSeconds);
    this.#timer = setInterval(() => this.#beat(), (leaseSeconds * 1000) / BEATS_PER_LEASE);
    this.#listening = this.#listen().catch(options.onError);
    for (const queue of queues) this.add(queue);
  }

  add(queue: Queue): void {
    const lane = new Lane(queue, { ...this.#options, claims: this.#claims, onJobEnd: () => this.#hear(queue.name) });
    this.#lanes.push(lane);
    // It listens first, so that no change falls between the first look and the first notice.
    this.#listening.then(() => lane.wake());
  }

  /** Throws if one of its queues has work that is not getting done. */
  async checkHealth(): Promise<void> {
    const states = await this.#options.store.states();
    for (const { queue, lookingSince } of this.#lanes) {
      const state = states.find(({ name }) => name === queue.name);
      const cause = stallOf(state, lookingSince ? (Date.now() - lookingSince) / 1000 : 0);
      if (cause) throw new UnavailableError(`The queue "${queue.name}" has stalled: ${cause}.`);
    }
  }

  /** Stops its jobs and hands them on. The queues in `draining` first do the work that is due, one after another. */
  stop(draining: string[] = []): Promise<void> {
    this.#stopping ??= this.#stop(draining);
    return this.#stopping;
  }

  async #stop(draining: string[]): Promise<void> {
    const { store } = this.#options;
    const stop = async (lane: Lane): Promise<void> => {
      // Without the notice, other processes find the work at their next look.
      if (await lane.stop()) await store.announce(lane.queue.name).catch(() => {});
    };
    await this.#listening;
    await Promise.all(this.#lanes.filter(({ queue }) => !draining.includes(queue.name)).map(stop));
    for (const lane of this.#lanes.filter(({ queue }) => draining.includes(queue.name))) {
      await lane.drain();
      await stop(lane);
    }
    clearInterval(this.#timer);
    await Promise.all(this.#chores.values());
    await Promise.all([this.#claims.close(), store.close()]);
  }

  #listen(): Promise<void> {
    return this.#options.store.listen((topic) => this.#hear(topic));
  }

  #hear(topic?: string): void {
    for (const lane of this.#lanes)
      if (!topic || lane.queue.name === topic || lane.queue.wakesOn.includes(topic)) lane.wake();
  }

  #beat(): void {
    const { store, leaseSeconds } = this.#options;
    this.#chore("frozen", () => this.#listen().then(() => store.endFrozen(leaseSeconds)));
    const renewed = this.#chore("renew", () => Promise.all(this.#lanes.map((lane) => lane.renew())));
    // After its own renewal, or a process that wakes from sleep would take its own jobs away.
    this.#chore("take over", () => renewed.then(() => this.#takeOver()));
  }

  async #takeOver(): Promise<void> {
    for (const { name, overdueSeconds, waitingSeconds } of await this.#options.store.states()) {
      const lane = this.#lanes.find(({ queue }) => queue.name === name);
      if (lane && overdueSeconds !== null) await this.#claims.takeOver(name);
      if (waitingSeconds !== null) lane?.wake(true);
    }
  }

  #chore(name: string, work: () => Promise<unknown>): Promise<void> {
    const chore =
      this.#chores.get(name) ??
      work()
        .catch(this.#options.onError)
        .then(() => void this.#chores.delete(name));
    this.#chores.set(name, chore);
    return chore;
  }
}
