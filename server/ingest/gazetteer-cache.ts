import { buildGazetteer, type Gazetteer } from "../geocode/index/gazetteer.ts";
import type { Sql } from "../store/db/database.ts";
import { readSetting } from "../store/db/settings.ts";
import { loadReference } from "../store/town/reference.ts";

/** Holds the gazetteer of the stored reference, and builds it again when any process has changed that. */
export class GazetteerCache {
  readonly #sql: Sql;
  #held?: { revision: string | undefined; gazetteer: Promise<Gazetteer | undefined> };

  constructor(sql: Sql) {
    this.#sql = sql;
  }

  /** Nothing until a reference has been added. */
  async current(): Promise<Gazetteer | undefined> {
    const revision = await readSetting(this.#sql, "referenceRevision");
    if (!this.#held || this.#held.revision !== revision) this.#held = { revision, gazetteer: this.#build() };
    return this.#held.gazetteer;
  }

  async #build(): Promise<Gazetteer | undefined> {
    try {
      const reference = await loadReference(this.#sql);
      return reference && buildGazetteer(reference);
    } catch (error) {
      this.#held = undefined;
      throw error;
    }
  }
}
