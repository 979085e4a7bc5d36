import type { PageRequest } from "../../model/source/page-request.ts";
import type { Run } from "../../model/source/run.ts";
import type { Sql } from "../../store/db/database.ts";
import { type DuePages, type PendingPage, pageKeysOf, placeOf } from "../../store/runs/frontier.ts";

export const MAX_PAGES_AHEAD = 200;

/** The pages that the frontier would give a run at one host, in its order, once those before them have been stored. */
export class PagesAhead {
  readonly #sql: Sql;
  readonly #run: Run;
  #pages: PendingPage[] = [];
  /** How many more links are sure to be queued. It is none once any has gone where this cannot see. */
  #room = 0;
  /** Of every page that the run has queued. They are read when a link is first followed. */
  #keys?: Set<string>;

  constructor(sql: Sql, run: Run) {
    this.#sql = sql;
    this.#run = run;
  }

  startFrom({ pages, pagesQueued }: DuePages): void {
    this.#pages = [...pages];
    this.#room = pagesQueued === null ? 0 : this.#run.settings.maxPages - pagesQueued;
    for (const { key } of pages) this.#keys?.add(key);
  }

  take(): PendingPage | undefined {
    return this.#pages.shift();
  }

  async follow(from: PendingPage, links: PageRequest[]): Promise<void> {
    if (this.#pages.length + links.length > MAX_PAGES_AHEAD) this.#room = 0;
    for (const link of links) {
      if (this.#room <= 0) return;
      this.#keys ??= await pageKeysOf(this.#sql, from.runId);
      const place = placeOf(link);
      if (this.#keys.has(place.key)) continue;
      this.#room = place.host === from.host ? this.#room - 1 : 0;
      if (place.host !== from.host) return;
      this.#keys.add(place.key);
      this.#pages.push({ ...place, runId: from.runId, redirects: 0, attempts: 0, isPartlyStaged: false });
    }
  }
}
