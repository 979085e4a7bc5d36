import { UnavailableError } from "../../model/errors.ts";
import { textMasker } from "../../model/source/secrets.ts";
import { completePages, mustGiveWay, type PageResult, type PendingPage } from "../../store/runs/frontier.ts";
import { orEarlierCopy } from "./earlier-details.ts";
import type { HostTurn } from "./host-turn.ts";
import { locatePacked } from "./locate-reply.ts";
import type { Reading } from "./read-fetched.ts";
import type { Crawl } from "./reader.ts";
import { setBack } from "./set-back.ts";

type ReadPage = [PendingPage, Reading];

/** Whichever comes first ends a batch. They bound a statement's length, and what is fetched again after a crash. */
const BATCH = { pages: 20, bytes: 100_000, ms: 100 };

/** Geocodes and stores a run's pages in order, one batch while the next is gathered. */
export class PageWriter {
  readonly #turn: HostTurn;
  readonly #crawl: Crawl;
  readonly #takesTurns: boolean;
  #gathered: ReadPage[] = [];
  #unstored: PendingPage[] = [];
  #storing: Promise<void> = Promise.resolve();
  #timer?: NodeJS.Timeout;
  /** The frontier must be asked again: a page has failed, the run was stopped, or another wants the host. */
  hasNews = false;

  /** It `takesTurns` unless this process works for one source alone. */
  constructor(turn: HostTurn, crawl: Crawl, takesTurns: boolean) {
    this.#turn = turn;
    this.#crawl = crawl;
    this.#takesTurns = takesTurns;
  }

  /** With a batch full, it waits for those before it. */
  async add(page: PendingPage, reading: Reading): Promise<void> {
    this.#gathered.push([page, reading]);
    this.#unstored.push(page);
    this.#timer ??= setTimeout(() => this.#send(), BATCH.ms);
    const bytes = this.#gathered.reduce((sum, [, one]) => sum + sizeOf(one), 0);
    const isFull = this.#gathered.length >= BATCH.pages || bytes >= BATCH.bytes;
    if (!isFull && this.#unstored.length < 2 * BATCH.pages) return;
    const before = this.#storing;
    this.#send();
    await before;
  }

  /** Whether the same fetch has been made, and is not stored yet. */
  holds({ fetchKey }: PendingPage): boolean {
    return this.#unstored.some((page) => page.fetchKey === fetchKey);
  }

  /** After the last page, nobody wants the news. */
  flush(isLast = false): Promise<void> {
    this.#send(isLast);
    return this.#storing;
  }

  #send(isLast = false): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const batch = this.#gathered.splice(0);
    if (!batch.length) return;
    this.#storing = this.#storing.then(async () => {
      await this.#store(batch);
      this.#unstored.splice(0, batch.length);
      const host = this.#takesTurns ? this.#turn.host : undefined;
      if (!isLast && (await mustGiveWay(this.#turn.context.db, this.#crawl.run.id, host))) this.hasNews = true;
    });
    // Whoever next waits for it hears the error.
    this.#storing.catch(() => {
      this.hasNews = true;
    });
  }

  async #store(batch: ReadPage[]): Promise<void> {
    try {
      await completePages(this.#turn.context.db, this.#crawl.run, await this.#resultsOf(batch));
    } catch (error) {
      this.hasNews = true;
      if (batch.length === 1 || error instanceof UnavailableError) {
        return setBack(this.#turn, (batch[0] as ReadPage)[0], error, this.#crawl);
      }
      // One by one, the fault falls on its own page.
      for (const [page, reading] of batch) await this.#store([[{ ...page, isPartlyStaged: true }, reading]]);
    }
  }

  async #resultsOf(batch: ReadPage[]): Promise<[PendingPage, PageResult][]> {
    const { db } = this.#turn.context;
    const { reader } = this.#crawl;
    const read: ReadPage[] = [];
    for (const [page, one] of batch)
      read.push([page, one.isForeign ? await orEarlierCopy(db, this.#crawl, page, one) : one]);
    const replies = read.map(([, { toLocate }]) => toLocate);
    const records = replies.some(Boolean) ? await locatePacked(db, reader, replies) : [];
    const mask = textMasker(reader.secrets);
    return read.map(([page, { toLocate: _, saved, note, ...rest }], at) => [
      page,
      { ...rest, records: records[at], saved: saved && { ...saved, url: mask(saved.url) }, note: note && mask(note) },
    ]);
  }
}

function sizeOf({ toLocate, saved }: Reading): number {
  return (toLocate?.length ?? 0) + (saved?.gzipped.length ?? 0);
}
