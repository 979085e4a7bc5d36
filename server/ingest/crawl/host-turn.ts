import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { CookieJar } from "tough-cookie";
import { sendWithCookies } from "../../crawl/cookies.ts";
import { withCredentials } from "../../crawl/credentials.ts";
import type { HttpClient, HttpReply, HttpRequest } from "../../crawl/http-client.ts";
import { fetchRobots, parseRobots, type Robots } from "../../crawl/robots.ts";
import type { Job } from "../../jobs/queue.ts";
import { FetchError } from "../../model/source/fetch-error.ts";
import type { Run } from "../../model/source/run.ts";
import { readRobots, restHost, saveRobots } from "../../store/runs/hosts.ts";
import type { Context } from "../context.ts";

/** A site that asks for a longer wait than this has, in effect, said no. */
export const MAX_WAIT_MS = 3_600_000;

/** For a longer one the turn ends, and its slot goes to another host. */
export const LONGEST_WAIT_IN_TURN_MS = 2000;

/** Each run is a new visitor. Its cookies are stored nowhere, so a site sets them afresh for another process. */
const jars = new LRUCache<string, CookieJar>({ max: 200, memoMethod: () => new CookieJar() });

export class TurnOver extends Error {}

/** One worker's turn at a host, during which no other sends it anything. Every request waits out the delay. */
export class HostTurn {
  readonly context: Context;
  readonly client: HttpClient;
  readonly host: string;
  readonly signal: AbortSignal;
  /** The host turned the crawler away at its last request. */
  wasRefused = false;
  /** A delay has been asked for in this turn, whether or not it has passed. */
  isPaced = false;
  readonly #job: Job;
  readonly #robots = new Map<string, Robots>();
  #notBefore = 0;

  constructor(context: Context, client: HttpClient, job: Job) {
    this.context = context;
    this.client = client;
    this.host = job.key;
    this.signal = job.signal;
    this.#job = job;
  }

  /** Takes note of a wait that the database holds, which an earlier turn may have set. */
  expectWait(waitMs: number): void {
    this.#notBefore = Math.max(this.#notBefore, performance.now() + waitMs);
  }

  /** Until the next request may go. */
  get waitMs(): number {
    return Math.max(this.#notBefore - performance.now(), 0);
  }

  async rest(waitMs: number): Promise<void> {
    this.expectWait(waitMs);
    this.isPaced ||= waitMs > 0;
    if (waitMs > 0) await restHost(this.context.db, this.host, waitMs);
  }

  async robots(run: Run, origin: string): Promise<Robots> {
    const key = `${run.id} ${origin}`;
    const robots = this.#robots.get(key) ?? (await this.#loadRobots(run, origin));
    this.#robots.set(key, robots);
    if (robots.crawlDelayMs <= MAX_WAIT_MS) return robots;
    throw new FetchError(
      `${origin}/robots.txt asks for more than an hour between pages. Ask the site's owner for access.`,
    );
  }

  /** The same, for a page that has not been asked for yet, and can as well wait in the frontier. */
  async robotsOfPage(run: Run, origin: string): Promise<Robots> {
    const robots = await this.robots(run, origin);
    if (this.waitMs > LONGEST_WAIT_IN_TURN_MS) throw new TurnOver();
    return robots;
  }

  cookiesOf(run: Run): CookieJar {
    return jars.memo(`${run.id} ${run.startedAt.getTime()}`);
  }

  /** Sends one of a run's requests, and keeps the host free for `delayMs` after its answer. It may bring its own cookies. */
  send(
    run: Run,
    { cookies = this.cookiesOf(run), ...request }: HttpRequest & { cookies?: CookieJar },
    delayMs: number,
    signal = this.signal,
  ): Promise<HttpReply> {
    const full = withCredentials(request, run.settings, this.context.settings.secrets);
    return this.#inTurn(delayMs, () => sendWithCookies(this.client, cookies, { ...full, signal }), signal);
  }

  async #loadRobots(run: Run, origin: string): Promise<Robots> {
    const { db } = this.context;
    const saved = await readRobots(db, run.id, origin);
    if (saved !== undefined) return parseRobots(origin, saved);
    const { delayMs } = run.settings;
    const send = (request: HttpRequest): Promise<HttpReply> => this.client.send({ ...request, signal: this.signal });
    const text = await this.#inTurn(delayMs, () => fetchRobots({ send }, origin, delayMs));
    const robots = parseRobots(origin, text);
    if (robots.crawlDelayMs <= MAX_WAIT_MS) await this.rest(robots.crawlDelayMs);
    await saveRobots(db, run.id, origin, text);
    return robots;
  }

  async #inTurn<T>(delayMs: number, request: () => Promise<T>, signal = this.signal): Promise<T> {
    // A timer may fire a little early.
    while (this.waitMs) await sleep(this.waitMs, undefined, { signal });
    signal.throwIfAborted();
    await this.#job.confirm();
    // Set before as well as after, so that the delay holds if this process dies in between.
    await this.rest(delayMs);
    return request().finally(() => this.rest(delayMs));
  }
}

export function delayOf(run: Run, robots: Robots): number {
  return Math.max(run.settings.delayMs, robots.crawlDelayMs);
}
