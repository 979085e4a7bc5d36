import type { Decision, Guesses, ListingAt } from "../model/town/decision.ts";
import type { Geocoding } from "../model/town/geocoding.ts";

export interface AddressUnderReview extends Guesses {
  address: string;
  geocoding: Geocoding;
  explanation: string;
  decision?: Decision;
  listings: Omit<ListingAt, "geocoding">[];
}

export interface QueuedAddress {
  /** The commonest spelling. */
  address: string;
  spellings: string[];
  count: number;
  layers: string[];
  status: Geocoding["status"];
  reason: string;
}

export interface ReviewQueue {
  /** How many addresses wait, and how many records they hold. */
  total: number;
  records: number;
  /** Records in which no address was found. No decision can reach them. */
  withoutAddress: { count: number; layers: string[] };
  addresses: QueuedAddress[];
}
