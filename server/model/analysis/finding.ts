import type { Ruling } from "./comparison.ts";
import type { Listing } from "./listing.ts";
import type { Outcome } from "./outcomes.ts";

export interface Finding extends Entry {
  outcome: Outcome;
  reason: string;
  match: Match | null;
  nearMisses: Match[];
  /** The other listings of the same business or home. */
  copies: Pick<Entry, "id" | "source" | "url" | "address">[];
  review: Ruling | null;
  /** A dismissal that no longer holds. */
  lapsedReview: Ruling | null;
  /** Its listing has left the layer, and it is shown as it was confirmed. */
  isGone: boolean;
}

/** A listing or a register's row, as a person reads it. */
export interface Entry extends Pick<Listing, "id" | "source" | "record" | "url" | "pageHash" | "fetchedAt"> {
  name: string;
  /** As it was written. */
  address: string;
  unit: string;
  licence: string;
  placeId: string | null;
  pin: [lon: number, lat: number] | null;
  /** The geocoder's reason, such as `unknown-street`. */
  geoReason: string;
}

export type Match = RegisterEntry & { evidence: Sign[] };

export type RegisterEntry = Entry & { standing: Standing };

/** Whether a register's row is a licence today. `note` completes "The licence…". */
export interface Standing {
  state: "in-force" | "lapsed" | "unclear";
  note: string;
}

/** One thing that two listings have in common, or differ in. */
export interface Sign {
  note: string;
  agrees: boolean;
}
