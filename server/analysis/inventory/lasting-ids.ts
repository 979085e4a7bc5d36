import { digest } from "../../lib/digest.ts";
import type { Business } from "./follow.ts";
import type { Stint } from "./stints.ts";

/** The rows of a stored moment: each one's id, and its listings' ids, oldest first. */
export type Ledger = [id: string, listings: string[]][];

/**
 * Gives each business its id. A row's id goes with the oldest of its listings that is left, so a split leaves it with the
 * older part. Where rows are joined, the id of the older goes on. An earlier ledger outranks a later one.
 */
export function lastingIds(businesses: Business[], ledgers: Ledger[], salt: string): Map<Business, string> {
  const [ids, taken] = [new Map<Business, string>(), new Set<string>()];
  const give = (business: Business, id: string): void => void (ids.set(business, id) && taken.add(id));
  const known = new Set(businesses.flatMap(({ stints }) => stints.map(({ id }) => id)));
  for (const ledger of ledgers) {
    const heirs = new Map(ledger.map(([id, listings]) => [listings.find((listing) => known.has(listing)), id]));
    for (const business of businesses) {
      const id = business.stints.map((stint) => heirs.get(stint.id)).find((one) => one && !taken.has(one));
      if (id && !ids.has(business)) give(business, id);
    }
  }
  // Made from what it first was, so that a join undone, or a source removed and added again, gives the same id back.
  for (const business of businesses) {
    const origin = originOf(business.stints[0] as Stint);
    for (let rival = 0; !ids.has(business); rival++) {
      const id = digest(salt, origin, rival ? [business.stints[0]?.id, rival] : "");
      if (!taken.has(id)) give(business, id);
    }
  }
  return ids;
}

function originOf({ id, place, versions: [first] }: Stint): string {
  const name = !first?.isHome && first?.names[0]?.letters;
  return name ? `${place} ${name}` : id;
}
