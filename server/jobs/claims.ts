import type { PgBoss } from "pg-boss";
import type { Claim, JobStore, Wanted } from "./queue.ts";

const DAY_SECONDS = 24 * 3600;
const RETRYING = { retryLimit: 1000, retryDelay: 1, retryBackoff: true, retryDelayMax: 20 };

/**
 * pg-boss, which says who has each job. It is loaded for the first job, so a process with no work pays nothing. Its
 * own workers are not used: each would poll, and a crawl needs a hundred of them.
 */
export class Claims {
  readonly #store: JobStore;
  readonly #created = new Set<string>();
  readonly #leaseSeconds: number;
  #starting?: Promise<PgBoss>;

  constructor(store: JobStore, leaseSeconds: number) {
    this.#store = store;
    this.#leaseSeconds = leaseSeconds;
  }

  /** A key that has a job already, waiting or running, gets no second one. */
  async add(queue: string, wanted: Wanted[]): Promise<void> {
    const limits = { ...RETRYING, expireInSeconds: DAY_SECONDS, heartbeatSeconds: Math.ceil(this.#leaseSeconds) };
    const jobs = wanted.map(({ key, priority }) => ({ ...limits, data: { key }, singletonKey: key, priority }));
    const boss = await this.#boss();
    if (!this.#created.has(queue)) await boss.createQueue(queue, { policy: "exclusive" });
    this.#created.add(queue);
    await boss.insert(queue, jobs);
  }

  async take(queue: string, batchSize: number): Promise<(Claim & { key: string })[]> {
    const jobs = await (await this.#boss()).fetch<{ key: string }>(queue, { batchSize });
    return jobs.map(({ id, retryCount, data }) => ({ id, retryCount, key: data.key }));
  }

  /** Shows that this process is alive. Gives the ids of the jobs that it still has. */
  async renew(queue: string, claims: Claim[]): Promise<string[]> {
    // pg-boss 12.40 gives `settled` without declaring it.
    const touched: object = await (await this.#boss()).touch(queue, claims);
    return (touched as { settled: string[] }).settled;
  }

  async complete(queue: string, claim: Claim): Promise<void> {
    await (await this.#boss()).deleteJob(queue, claim);
  }

  async retry(queue: string, claim: Claim): Promise<void> {
    await (await this.#boss()).fail(queue, claim);
  }

  /** Puts the jobs of workers that have gone silent back in the queue. */
  async takeOver(queue: string): Promise<void> {
    await (await this.#boss()).supervise(queue);
  }

  async close(): Promise<void> {
    await (await this.#starting?.catch(() => undefined))?.stop({ graceful: false });
  }

  #boss(): Promise<PgBoss> {
    this.#starting ??= this.#start().catch((error) => {
      this.#starting = undefined;
      throw error;
    });
    return this.#starting;
  }

  async #start(): Promise<PgBoss> {
    const boss = new (await import("pg-boss")).PgBoss({
      db: { executeSql: (text, values) => this.#store.executeSql(text, values) },
      schema: this.#store.schema,
      migrate: false,
      supervise: false,
      schedule: false,
      registerInstance: false,
      reindex: false,
      monitorVacuum: false,
      monitorIntervalSeconds: 1,
      queueCacheIntervalSeconds: DAY_SECONDS,
    });
    // Only the refreshing of its list of queues reports here, and that list is read again when it lacks one.
    boss.on("error", () => {});
    return boss.start().catch(async (error) => {
      await boss.stop({ graceful: false });
      throw error;
    });
  }
}
