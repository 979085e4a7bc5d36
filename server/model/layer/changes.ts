import type { Change } from "../source/run.ts";
import type { MergedChange } from "./merged.ts";

/** Where an export or a list of changes gives the cursor to go on from. */
export const CURSOR_HEADER = "geoglean-cursor";
export const CHANGE_FORMATS = ["csv", "xlsx", "jsonl"] as const;
export type ChangeFormat = (typeof CHANGE_FORMATS)[number];

/** Why a feature differs, as JSON Lines names it and as people read it. */
export const WHYS = {
  listed: "Its source began to list it",
  updated: "Its source changed it",
  dropped: "Its source dropped it",
  geocoded: "It was placed again, after a review or new town files",
  volatile: "A value changed that has no history",
  edited: "It was edited",
  undone: "An edit was undone",
  hidden: "It was hidden",
  shown: "It is no longer hidden",
  "source-added": "Its source was added to the layer",
  "source-removed": "Its source was removed",
  "source-moved": "Its source was moved to another layer",
  columns: "The layer's columns changed",
  areas: "The town's areas changed",
};

export type Why = keyof typeof WHYS;

/** What happened to a business of a merged view: the heading that it is listed under, and the words. */
export const EVENTS: Record<MergedChange, [kind: Kind, words: string]> = {
  opened: ["opened", "Opened"],
  reopened: ["opened", "Reopened"],
  closed: ["closed", "Closed"],
  "closed, but still listed": ["closed", "Closed, but a source still lists it"],
  moved: ["moved", "Moved"],
  renamed: ["renamed", "Renamed"],
  "seen late": ["other", "Newly listed, but not new"],
  "closure confirmed": ["other", "Closed earlier, and no source lists it now"],
  "source added": ["other", "Came with a new source"],
  split: ["other", "Split from another row"],
  joined: ["other", "Joined to another row"],
  removed: ["other", "Hidden, or its source was removed"],
  "dropped by a source": ["other", "One source has dropped it, and another still lists it"],
  "details changed": ["other", "Its details changed"],
};

export const MERGED_KINDS = ["opened", "closed", "moved", "renamed", "other"] as const;
export type Kind = Change | (typeof MERGED_KINDS)[number];

export function describeWhy(why: Why | MergedChange): string {
  return why in WHYS ? WHYS[why as Why] : EVENTS[why as MergedChange][1];
}

/** What people know a record by. */
export interface Caption {
  name: string | null;
  address: string | null;
}

/** The net change to one feature between two states of its layer. */
export interface FeatureChange {
  id: string;
  change: Change;
  /** The heading that people look for it under. */
  kind: Kind;
  at: Date;
  /** Visitors are told only what happened to a business. */
  why: Why | MergedChange | null;
  /** It came or went, or says something else of itself. Otherwise only its export differs, as by a new column. */
  isNews: boolean;
  /** As it is now, or as it was if it is gone. Null where a visitor may not know. */
  caption: Caption | null;
  /** Where it is, or was. */
  pin?: number[];
  /** The columns of both states in which it differs. Visitors do not get the old values. */
  differences: { key: string; before?: string | null; after: string | null }[];
}

/** Something that may have changed a feature, or all of them. */
export interface Cause {
  why: Why;
  at: Date;
  /** What its source's run made of it. */
  change?: Change;
  /** The only field that it concerns. */
  field?: string | null;
}

/** As `phone: 555-0100 → 555-0199`. The pin's address is left out where a field already gives the new one. */
export function describeDifferences(differences: FeatureChange["differences"]): string[] {
  return differences.flatMap(({ key, before, after }) => {
    const start = after?.split(" ", 2).join(" ").toLowerCase();
    const isPin = key === "geo_address";
    if (
      isPin &&
      start &&
      differences.some((other) => other.key !== key && other.after?.toLowerCase().startsWith(start))
    )
      return [];
    const name = isPin ? "pin" : key;
    return before === undefined ? name : `${name}: ${before ?? "none"} → ${after ?? "none"}`;
  });
}
