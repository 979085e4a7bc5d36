import { setImmediate as nextTick } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import PQueue from "p-queue";

const SLOW_MS = 10;
/** So that heavy work still gets on under a steady stream of readers. */
const MAX_GIVE_WAY_MS = 200;

/**
 * Shares out the one connection. A statement that was slow last time lets the others go first, so that a reader who
 * sends several in a row waits for one batch of a crawl or an import, and not for one before each.
 */
export class Turns {
  readonly #queue = new PQueue({ concurrency: 1 });
  readonly #slow = new LRUCache<string, true>({ maxSize: 1_000_000, sizeCalculation: (_, text) => text.length + 1 });
  readonly #givingWay = new Set<Promise<unknown>>();
  #idleSince = 0;

  constructor() {
    this.#queue.on("idle", () => {
      this.#idleSince = performance.now();
    });
  }

  /** `text` is the statement, where the work is one. */
  take<T>(work: () => Promise<T>, text?: string): Promise<T> {
    if (text === undefined) return this.#queue.add(work);
    const timed = async (): Promise<T> => {
      const startedAt = performance.now();
      const result = await work();
      this.#slow.set(text, performance.now() - startedAt > SLOW_MS || undefined);
      return result;
    };
    if (!this.#slow.has(text)) return this.#queue.add(timed);
    const result = this.#afterOthers(timed).finally(() => this.#givingWay.delete(result));
    this.#givingWay.add(result);
    return result;
  }

  /** How long the connection has been unused. */
  get idleMs(): number {
    return this.#queue.pending ? 0 : performance.now() - this.#idleSince;
  }

  /** After all that has been asked for so far. */
  async last<T>(work: () => Promise<T>): Promise<T> {
    await Promise.allSettled(this.#givingWay);
    return this.#queue.add(work);
  }

  async #afterOthers<T>(work: () => Promise<T>): Promise<T> {
    const latest = performance.now() + MAX_GIVE_WAY_MS;
    for (;;) {
      // Whoever has just been answered sends their next statement before this.
      await nextTick();
      if (!this.#queue.pending || performance.now() > latest) return this.#queue.add(work);
      await new Promise((resolve) => this.#queue.once("next", resolve));
    }
  }
}
