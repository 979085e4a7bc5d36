import { inventoryOf } from "../../server/analysis/inventory/inventory.ts";

/**
 * A layer's history, kept in memory as publishing would keep it, for the merge to be tried with no database.
 * Every address that starts with a number is a door.
 */
export class Holdings {
  links = [];
  #looks = [];
  #lives = new Map();
  #standing = new Map();
  #ledger = [];

  /** One look of a source. `key` names the fields that say which row is which feature. Gives the features' ids. */
  look(source, day, rows, key = undefined) {
    const runId = this.#looks.length + 1;
    const fields = [...new Set(rows.flatMap(Object.keys))];
    const before = this.#standing.get(source) ?? new Map();
    const now = new Map();
    const twins = new Map();
    for (const row of rows) {
      const record = Object.fromEntries(Object.entries(row).filter(([, value]) => value));
      const stem = `${source}:${(key?.split(",") ?? fields.slice(0, 2)).map((field) => row[field]).join(":")}`;
      twins.set(stem, (twins.get(stem) ?? 0) + 1);
      const id = `${stem}:${twins.get(stem)}`.replace(/\s/g, "_");
      const old = before.get(id);
      if (old && JSON.stringify(old.record) === JSON.stringify(record)) now.set(id, old);
      else {
        const query = record.address ?? record.Address ?? record.street ?? "";
        now.set(id, {
          id,
          source,
          record,
          query,
          geocoding: geocodingOf(query),
          url: "import:rows.csv",
          fromRun: runId,
          untilRun: null,
        });
        this.#lives.set(id, [...(this.#lives.get(id) ?? []), now.get(id)]);
      }
    }
    for (const [id, old] of before) if (now.get(id) !== old) old.untilRun = runId;
    this.#standing.set(source, now);
    const notations = { locale: "en-US", fields: fields.map((name) => ({ name })) };
    this.#looks.push({ runId, source, observedAt: `${day}T12:00:00.000Z`, notations, absent: [] });
    return [...now.keys()];
  }

  remove(source) {
    this.#looks = this.#looks.map((look) => (look.source === source ? { ...look, source: "" } : look));
    this.#standing.delete(source);
    for (const [id, [first]] of this.#lives) if (first.source === source) this.#lives.delete(id);
  }

  /** Merges it as it stands. Ids carry on from the last time. */
  merge(grant = undefined) {
    const looks = this.#looks.filter(({ source }) => source);
    const parts = [
      ...new Map(
        looks.map(({ source, notations }) => [source, { source, contents: notations, locatedBy: [] }]),
      ).values(),
    ];
    const inventory = inventoryOf(
      {
        ...{ layer: { parts }, looks, links: this.links, corrections: [], ledgers: [this.#ledger] },
        ...{
          versions: [...this.#lives.values()].flat(),
          hidden: [],
          hiddenRows: [],
          salt: "",
          country: "US",
          zone: "UTC",
        },
      },
      grant,
    );
    this.#ledger = inventory.rows.map(({ id, story }) => [id, story.listings.map((listing) => listing.id)]);
    return {
      ...inventory,
      open: inventory.rows.filter(({ facts }) => facts.status !== "closed"),
      at: looks.at(-1).observedAt,
    };
  }
}

function geocodingOf(query) {
  const [, number, street] = /^(\d+) (.+?)(?: \w+)?$/.exec(query.toLowerCase()) ?? [];
  if (!number) return { status: "unmatched", reason: "unknown-street", score: 0, evidence: [] };
  const location = { lon: -71, lat: 42, precision: "door", address: query, placeId: `northby:${street}:${number}` };
  return { status: "matched", score: 1, evidence: [], location };
}
