import type { SavedMap, Subscription } from "../model/layer/saved-map.ts";

export interface ListedMap extends SavedMap {
  subscribers: number;
  /** How many of their digests could not be sent. */
  failing: number;
}

export interface Subscribed {
  subscriptions: Subscription[];
  /** What was left out, and what stands in the way of a digest, in whole sentences. */
  notes: string[];
}

/** What came of sending a map's digests ahead of their time. */
export interface SentDigests {
  sent: string[];
  /** These had no news. */
  quiet: string[];
  failed: { address: string; error: string }[];
}
