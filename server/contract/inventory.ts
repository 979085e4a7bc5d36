import type { Tie } from "../model/analysis/listing.ts";
import type { Conflict, Doubt, Status, StoryListing } from "../model/layer/merged.ts";
import type { LayerSummary } from "./layers.ts";

export interface MergedSummary extends LayerSummary {
  /** How many listings its sources have, and how many businesses it leaves out as closed. */
  listings: number;
  closed: number;
  disputed: number;
}

/** What a row of a merged view is made from. */
export interface RowStory {
  id: string;
  name: string;
  status: Status;
  /** Those that stand come first. */
  listings: ToldListing[];
  ties: Tie[];
  conflicts: Conflict[];
  /** The other rows that may be the same business. */
  doubts: Doubt[];
}

export interface ToldListing extends Omit<StoryListing, "place" | "isFromStart" | "lastSeen"> {
  lastSeen: string;
}
