import { setTimeout as sleep } from "node:timers/promises";
import type { Frame, Page as Tab } from "playwright-core";
import type { DataRecord } from "../../model/record.ts";
import { MAX_PAGE_BYTES } from "../../page/page.ts";
import { WORDS } from "../paging-words.ts";
import type { Control } from "./agent.ts";
import { type Candidate, chooseControls, isLike } from "./choose-controls.ts";
import { type Gain, Harvest } from "./harvest.ts";
import { MAX_REQUESTS, type Traffic } from "./traffic.ts";

export const TIME_LIMIT_MS = 15 * 60_000;
const MAX_STEPS = 200;
const MAX_CONTROLS_TRIED = 8;
const MAX_LOOKS_WHILE_LOADING = 10;
const POLL_MS = 80;
const QUIET_MS = 600;
// Rows may be drawn well after their reply, and a page may keep setting timers for ever.
const DRAWING_MS = 2000;
const MAX_WAIT_MS = 6000;
const MAX_REQUESTS_PER_WAIT = 60;
const SAYS_MORE_REMAIN = new RegExp(`[1-9]\\d* (${WORDS.remaining})`, "i");

export interface Unfolding {
  /** The control that gives more, where the source names it. */
  loadMore?: string;
  maxSteps: number;
  /** On any other page than a list, "Next" leads to another listing. */
  isList?: boolean;
  /** Nothing has been taught yet, so `read` gives each line of text for a record. */
  isUntaught?: boolean;
  /** Gives a state's records. */
  read(url: string, markup: string): Promise<DataRecord[]>;
  volatile?: string[];
}

export interface Unfolded {
  views: string[];
  /** Why the list may go on. */
  cutShort?: string;
  /** Where the page's own script goes for its next page. */
  nextUrl?: string;
}

/** Scrolls a loaded page and presses its controls for as long as that brings records, and keeps them as they come. */
export class Unfolder {
  readonly #tab: Tab;
  readonly #traffic: Traffic;
  readonly #how: Unfolding;
  readonly #harvest: Harvest;
  readonly #endsAt = performance.now() + TIME_LIMIT_MS;
  #state = "";
  #steps = 0;
  #presses = 0;
  /** No press has brought anything since the last records came. */
  #isSpent = false;
  /** The control that has brought records. No other is pressed after it. */
  #worked?: Candidate;
  #ending: Omit<Unfolded, "views"> = {};

  constructor(tab: Tab, traffic: Traffic, how: Unfolding) {
    this.#tab = tab;
    this.#traffic = traffic;
    this.#how = how;
    this.#harvest = new Harvest(how.volatile);
  }

  async unfold(): Promise<Unfolded> {
    for (let looks = 0; looks < MAX_LOOKS_WHILE_LOADING; looks++) if (!(await this.#awaitGain())) break;
    this.#steps = 0;
    // A list of just as many steps as are allowed is whole, so a crawl looks one further.
    const isDone = (): boolean =>
      Boolean(this.#passedLimit()) || (Boolean(this.#how.isUntaught) && this.#steps >= this.#how.maxSteps);
    while (!isDone()) {
      // A control that has worked is pressed at once. It may also come back only after a while.
      const hasMore = (await this.#scroll()) || (this.#presses && (await this.#press())) || (await this.#awaitGain());
      if (!hasMore && !(await this.#press())) break;
    }
    const lost = this.#traffic.lostBatch();
    const isPastTheEnd = lost?.status === 404 && this.#harvest.hasTailedOff;
    const failure = lost && !isPastTheEnd ? `A request for its records failed: ${lost.message}` : undefined;
    return {
      ...this.#ending,
      views: this.#harvest.views,
      cutShort: this.#passedLimit() ?? failure ?? this.#ending.cutShort,
    };
  }

  #passedLimit(): string | undefined {
    const steps = Math.min(this.#how.maxSteps, MAX_STEPS);
    const limit = [
      this.#steps > steps && `${steps} steps`,
      this.#traffic.count >= MAX_REQUESTS && `${MAX_REQUESTS} requests`,
      performance.now() > this.#endsAt && `${TIME_LIMIT_MS / 60_000} minutes`,
      this.#harvest.views.reduce((sum, view) => sum + view.length, 0) > MAX_PAGE_BYTES * 0.8 && "a page's size",
    ].find(Boolean);
    return limit ? `It was still growing at the limit of ${limit}.` : undefined;
  }

  async #scroll(): Promise<Gain | undefined> {
    this.#traffic.doing = "scrolling";
    for (const frame of this.#tab.frames()) {
      while (performance.now() < this.#endsAt && (await ask(frame, "scrollOn()", false))) {
        const gain = await this.#look();
        if (gain) return gain;
      }
    }
    return undefined;
  }

  /** Tries the likely controls, until one brings records. */
  async #press(): Promise<boolean> {
    if (this.#isSpent) return false;
    for (const { kind, label, press, control } of (await this.#offers()).slice(0, MAX_CONTROLS_TRIED)) {
      const isSure = Boolean(this.#presses) || (kind !== "more" && kind !== "unknown");
      const addsOnly = !isSure && !this.#how.isUntaught;
      Object.assign(this.#traffic, { doing: isSure || kind === "more" ? "pressing" : "trying", departure: undefined });
      this.#isSpent = true;
      await press();
      const gain = await this.#awaitGain(addsOnly);
      if (gain?.replaces && addsOnly) {
        // It may turn the page, or show another list altogether.
        this.#ending = {
          cutShort: `Its control "${label}" shows other records. If they belong, name it under "loadMore".`,
        };
        return false;
      }
      if (gain) {
        [this.#worked, this.#ending] = [control, {}];
        this.#presses++;
        if (gain.replaces) for (const frame of this.#tab.frames()) await ask(frame, "rewind()", undefined);
        return true;
      }
      const { departure } = this.#traffic;
      if (departure?.method === "GET" && isSure) this.#ending = { nextUrl: departure.url };
      else if ((departure && isSure) || SAYS_MORE_REMAIN.test(label)) {
        this.#ending = { cutShort: `Its control "${label}" ${departure ? "sends a form" : "gave nothing"}.` };
      }
      if (this.#presses) break;
    }
    return false;
  }

  async #offers(): Promise<Offer[]> {
    const { loadMore, isList = true } = this.#how;
    const offers: Offer[] = [];
    for (const frame of this.#tab.frames()) {
      if (loadMore) {
        const named = frame.locator(loadMore).filter({ visible: true }).last();
        if (await named.count())
          offers.push({ kind: "load", label: loadMore, press: () => named.dispatchEvent("click") });
        continue;
      }
      const controls = await ask<Control[]>(
        frame,
        `controls(${JSON.stringify(this.#how.isUntaught ? "\n" : this.#harvest.lastText)})`,
        [],
      );
      for (const control of chooseControls(controls, this.#presses + 1, frame !== this.#tab.mainFrame())) {
        const isFit = this.#worked
          ? isLike(control, this.#worked)
          : isList || control.kind === "load" || control.kind === "more";
        const isBlind = control.kind === "unknown" && this.#how.isUntaught;
        if (isFit && !isBlind)
          offers.push({ ...control, control, press: () => ask(frame, `press(${control.id})`, undefined) });
      }
    }
    return offers;
  }

  /** Waits for new records, or until nothing is on its way. */
  async #awaitGain(addsOnly = false): Promise<Gain | undefined> {
    const [traffic, startedAt] = [this.#traffic, performance.now()];
    const maxRequests = traffic.count + MAX_REQUESTS_PER_WAIT;
    for (;;) {
      await sleep(POLL_MS);
      const gain = await this.#look(addsOnly);
      const now = performance.now();
      if (gain || traffic.count > maxRequests || now > this.#endsAt) return gain;
      const quietMs = now - Math.max(startedAt, traffic.answeredAt);
      if (traffic.isBusy || quietMs < QUIET_MS || (traffic.dataAt && now - traffic.dataAt < DRAWING_MS)) continue;
      const isWaiting = (await this.#askAll("isWaiting()", false)).includes(true);
      if (!isWaiting || quietMs > MAX_WAIT_MS) return this.#look(addsOnly);
    }
  }

  /** Takes in the page as it is, if it has changed. */
  async #look(addsOnly = false): Promise<Gain | undefined> {
    if (this.#traffic.fatal) throw this.#traffic.fatal;
    const changes = (await this.#askAll("changes", 0)).join();
    const state = `${changes} ${this.#tab.frames().map((frame) => frame.url())}`;
    if (state === this.#state) return undefined;
    this.#state = state;
    const [top = "", ...frames] = await this.#askAll("markup()", "");
    const inlined = frames.filter(Boolean).map((body) => `<div data-frame>${body}</div>`);
    const markup = `<!DOCTYPE html>${top.replace(/(<\/body>)?<\/html>$/, (end) => inlined.join("") + end)}`;
    const url = this.#tab.url();
    const records = await this.#how.read(url, markup);
    const gain = this.#harvest.add(markup, records, addsOnly);
    if (!gain) return undefined;
    this.#traffic.noteBatch(gain.texts);
    this.#isSpent = false;
    // Scrolling through a list that draws a few rows at a time asks nothing of the site.
    if (!gain.replaces || this.#traffic.doing !== "scrolling" || this.#how.isUntaught) this.#steps++;
    return gain;
  }

  #askAll<T>(question: string, otherwise: T): Promise<T[]> {
    return Promise.all(this.#tab.frames().map((frame) => ask(frame, question, otherwise)));
  }
}

interface Offer {
  kind: Candidate["kind"];
  label: string;
  control?: Candidate;
  press(): Promise<unknown>;
}

/** A frame may be empty, refused, or between two documents. */
async function ask<T>(frame: Frame, question: string, otherwise: T): Promise<T> {
  if (!frame.parentFrame()) return frame.evaluate<T>(`geoglean.${question}`);
  return /^https?:/.test(frame.url()) ? frame.evaluate<T>(`geoglean.${question}`).catch(() => otherwise) : otherwise;
}
