import PQueue from "p-queue";
import type { Request, Route } from "playwright-core";
import { getPublicSuffix } from "tough-cookie";
import { messageOf } from "../../model/errors.ts";
import { FetchError } from "../../model/source/fetch-error.ts";
import type { FetchedPage } from "../../model/source/page-request.ts";
import type { HttpReply, HttpRequest } from "../http-client.ts";

export const MAX_REQUESTS = 2000;
const DROPPED_HEADERS = /^(content-(encoding|length)|transfer-encoding|connection|host|accept-encoding|:.*)$/;
const TRACKER = /analytic|collect\b|track|beacon|metric|pixel|telemetry|\b(log|ping|stats?|ads?|rum|gtm|consent)\b/i;
const ASKS_FOR_BATCH = /(page|offset|cursor|start|skip|after|batch|from)[\w-]*"?[=:/]/i;

/** Sends one of the page's own requests. */
export type Send = (request: HttpRequest, isData: boolean) => Promise<HttpReply>;

interface Failure {
  request: HttpRequest;
  message: string;
  status?: number;
  /** How many batches had come by then. */
  batches: number;
  during: Traffic["doing"];
}

/** Answers the browser's requests, one at a time, and notes those whose failure may have cost records. */
export class Traffic {
  /** `trying` is the press of a control that may be for anything, which must not change the site. */
  doing: "loading" | "scrolling" | "pressing" | "trying" = "loading";
  /** Where the page last tried to go. */
  departure?: { url: string; method: string };
  /** When something was last answered that the page had not asked for before, and when data was. */
  answeredAt = 0;
  dataAt = 0;
  /** The site has asked for a pause, which concerns the whole run. */
  fatal?: FetchError;
  readonly #queue = new PQueue({ concurrency: 1 });
  readonly #fetched: FetchedPage;
  readonly #send: Send;
  readonly #asked = new Set<string>();
  readonly #failures = new Map<string, Failure>();
  /** The shapes of the addresses that have given records. */
  readonly #suppliers = new Set<string>();
  #recent: { url: string; bytes: Buffer }[] = [];
  #opened = false;
  #count = 0;
  #batches = 0;
  #awaited = 0;

  constructor(fetched: FetchedPage, send: Send) {
    this.#fetched = fetched;
    this.#send = send;
  }

  /** A page that polls one address would never be idle, so only a first request counts. */
  get isBusy(): boolean {
    return this.#awaited > 0;
  }

  get count(): number {
    return this.#count;
  }

  async answer(route: Route): Promise<void> {
    const asked = route.request();
    const isPage = asked.isNavigationRequest() && !asked.frame().parentFrame();
    await (isPage ? this.#open(route) : this.#relay(route));
  }

  /** Takes note that new records have come, with these texts. */
  noteBatch(texts: string[]): void {
    const plain = texts.flatMap((text) => /[\w ]{5,}/.exec(text)?.[0] ?? []).slice(0, 5);
    for (const { url, bytes } of this.#recent)
      if (plain.some((text) => bytes.includes(text))) this.#suppliers.add(shapeOf(url));
    [this.#recent, this.dataAt] = [[], 0];
    this.#batches++;
  }

  /** A failed request that was, or may have been, for records. A tracker or a widget that is down costs nothing. */
  lostBatch(): Failure | undefined {
    return [...this.#failures.values()].find(({ request: { url, body }, status = 500, batches, during }) => {
      if (this.#suppliers.has(shapeOf(url))) return true;
      const { host, pathname, search } = new URL(url);
      if (TRACKER.test(host + pathname)) return false;
      const isOwn = this.#isOwn(url);
      const isLast = batches === this.#batches;
      if (during === "pressing") return isLast;
      if (ASKS_FOR_BATCH.test(pathname + search + (body ?? ""))) return isOwn || isLast;
      return !this.#batches || (isOwn && isLast && during !== "trying" && (during === "scrolling" || status >= 500));
    });
  }

  /** Sends nothing more. Settles when the request under way has. */
  stop(): Promise<void> {
    this.#queue.pause();
    return this.#queue.onPendingZero();
  }

  #open(route: Route): Promise<void> {
    if (this.#opened) {
      this.departure = { url: route.request().url(), method: route.request().method() };
      // "No content" keeps the tab where it is.
      return route.fulfill({ status: 204 });
    }
    this.#opened = true;
    return route.fulfill({ body: this.#fetched.bytes, contentType: this.#fetched.headers.contentType ?? "text/html" });
  }

  async #relay(route: Route): Promise<void> {
    const asked = route.request();
    const body = asked.method() === "POST" ? (asked.postData() ?? "") : undefined;
    if (!this.#isWanted(asked, body)) return route.abort();
    const type = asked.resourceType();
    const key = `${asked.url().replace(/\d{10,}|0\.\d{6,}/g, "")} ${body}`;
    const isFirst = !this.#asked.has(key) || (this.#suppliers.has(shapeOf(asked.url())) && this.doing === "pressing");
    this.#asked.add(key);
    this.#awaited += Number(isFirst);
    try {
      const request = { url: asked.url(), body, headers: passable(Object.entries(await asked.allHeaders())) };
      const reply = await this.#fetch(key, request, type);
      if (!reply) return await route.abort();
      await route.fulfill({ status: reply.status, headers: passable([...reply.headers]), body: reply.bytes });
      if (isFirst && /xhr|fetch/.test(type)) this.dataAt = performance.now();
    } finally {
      this.#awaited -= Number(isFirst);
      if (isFirst) this.answeredAt = performance.now();
    }
  }

  async #fetch(key: string, request: HttpRequest, type: string): Promise<HttpReply | undefined> {
    const isData = type !== "script" && type !== "stylesheet";
    const circumstances = { request, batches: this.#batches, during: this.doing };
    const fail = (message: string, status?: number): void => {
      const mayMatter = isData || (type === "script" && this.#isOwn(request.url) && (status ?? 500) >= 500);
      if (mayMatter) this.#failures.set(key, { ...circumstances, message, status });
    };
    this.#count++;
    try {
      const reply = await this.#queue.add(() => this.#send(request, isData));
      const { origin, pathname } = new URL(request.url);
      if (reply.status >= 400) fail(`${origin}${pathname} answered ${reply.status}.`, reply.status);
      else this.#failures.delete(key);
      if (isData && reply.status < 400)
        this.#recent = [...this.#recent.slice(-20), { url: request.url, bytes: reply.bytes }];
      return reply;
    } catch (error) {
      if (error instanceof FetchError && error.circumstances.status && this.#isOwn(request.url)) this.fatal = error;
      fail(messageOf(error), error instanceof FetchError && !error.circumstances.passing ? 403 : undefined);
      return undefined;
    }
  }

  #isWanted(asked: Request, body: string | undefined): boolean {
    const [type, url] = [asked.resourceType(), asked.url()];
    if (this.#count >= MAX_REQUESTS || this.fatal || !/^(GET|POST)$/.test(asked.method())) return false;
    const mayChangeSite = body !== undefined && !this.#suppliers.has(shapeOf(url)) && !ASKS_FOR_BATCH.test(url + body);
    if (this.doing === "trying" && mayChangeSite) return false;
    return /^(xhr|fetch|script|stylesheet)$/.test(type) || (type === "document" && this.#isOwn(url));
  }

  #isOwn(url: string): boolean {
    const siteOf = ({ hostname, host }: URL): string =>
      (/[a-z]/.test(hostname) && getPublicSuffix(hostname, { ignoreError: true })) || host;
    return siteOf(new URL(url)) === siteOf(new URL(this.#fetched.url));
  }
}

/** The same for every batch of one list. */
function shapeOf(url: string): string {
  const { origin, pathname } = new URL(url);
  return origin + pathname.replace(/\d+/g, "#");
}

function passable(headers: [string, string][]): Record<string, string> {
  return Object.fromEntries(headers.filter(([name]) => !DROPPED_HEADERS.test(name)));
}
