import { append } from "../../lib/group-by.ts";
import type { Link, Tie } from "../../model/analysis/listing.ts";
import type { Seen } from "./why-same.ts";

/** One business or home, with every version of every listing of it. */
export interface Occupant {
  members: Seen[];
  ties: Tie[];
}

/** Occupants as they are being merged. People's links outrank the evidence, and a later link an earlier. */
export class Occupants {
  readonly #byListing = new Map<string, Occupant>();
  readonly #keptApart = new Map<string, string[]>();

  /** Links come oldest first. */
  constructor(occupants: Occupant[], links: Link[]) {
    for (const { members, ties } of occupants) {
      const own = { members: [...members], ties: [...ties] };
      for (const { listing } of members) this.#byListing.set(listing.id, own);
    }
    for (const link of links.toReversed()) {
      const [one, other] = link.features;
      if (link.same) this.unite({ features: link.features, evidence: [], link }, () => false);
      else if (this.of(one) !== this.of(other)) {
        append(this.#keptApart, one, other);
        append(this.#keptApart, other, one);
      }
    }
  }

  of(listing: string): Occupant | undefined {
    return this.#byListing.get(listing);
  }

  all(): Occupant[] {
    return [...new Set(this.#byListing.values())];
  }

  /** Whether a person has said that these are two. */
  areSplit(one: Occupant, other: Occupant): boolean {
    return one.members.some(({ listing }) => this.#keptApart.get(listing.id)?.some((id) => this.of(id) === other));
  }

  unite(tie: Tie, conflict: (one: Occupant, other: Occupant) => boolean): void {
    const [one, other] = tie.features.map((id) => this.of(id));
    if (!one || !other || one === other) return;
    const [small, large] = one.members.length <= other.members.length ? [one, other] : [other, one];
    if (this.areSplit(small, large) || conflict(small, large)) return;
    for (const member of small.members) {
      large.members.push(member);
      this.#byListing.set(member.listing.id, large);
    }
    large.ties.push(...small.ties, tie);
  }
}
