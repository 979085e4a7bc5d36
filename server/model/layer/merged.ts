import type { Tie } from "../analysis/listing.ts";
import type { DataRecord, FieldValue } from "../record.ts";
import type { Geocoding } from "../town/geocoding.ts";

/** A layer read as one row for each business or home, as it stood at one moment. */
export interface MergedView {
  /** A layer has one view for its staff, and one for each grant. */
  viewId: number;
  snapshotId: number;
  at: Date;
  /** When each of its sources had last looked. */
  observed: Record<string, string>;
  /** How many businesses it leaves out as closed, and how many of its own are disputed. */
  closed: number;
  disputed: number;
}

/** One is `disputed` where a source says that it has closed, and another still lists it. */
export type Status = "open" | "disputed" | "closed";

/** The columns that only a merged view has. */
export interface MergedFacts {
  status: Status;
  sources: string;
  /** The sources that have stopped listing it, each with the day that it last did. */
  dropped?: string;
  conflicts?: string;
}

/** Times are ISO text. */
export interface MergedRow {
  id: string;
  record: DataRecord;
  query: string;
  geocoding: Geocoding;
  url: string;
  firstSeen: string;
  /** The sources whose latest look found it. Their dates are the view's, so that a quiet crawl rewrites no row. */
  seenBy: string[];
  /** When any other last did. */
  lastSeen: string | null;
  facts: MergedFacts;
  story: Story;
}

/** How a row came to be. */
export interface Story {
  /** Oldest first. */
  listings: StoryListing[];
  /** The listing that says where it is. */
  locatedBy: string;
  /** Why they are taken to be one: each joins two of the listings. */
  ties: Tie[];
  conflicts: Conflict[];
  /** The earliest day on which a source says that it was open, or licensed. */
  openedOn?: string;
}

/** A feature for as long as it stood for one name at one address. */
export interface StoryListing {
  id: string;
  feature: string;
  source: string;
  name: string;
  address: string;
  /** Equal for listings at one door. */
  place: string;
  /** `changed` is where the feature went on under another name or address. */
  state: "listed" | "applied" | "closed" | "dropped" | "changed";
  /** The words in which it says that it is not open. */
  says?: string;
  since: string;
  /** It was in its source's first look, and so may be far older. */
  isFromStart: boolean;
  /** When it stopped being `listed`. */
  until?: string;
  /** Left out while its source's latest look has it. */
  lastSeen?: string;
}

export interface Conflict {
  column: string;
  /** The one that the row shows comes first. */
  values: { value: string; sources: string[] }[];
  /** How many further values there are. */
  more?: number;
}

/** Each value with who gives it, and then a count of those that are not quoted. */
export function sidesOf({ values, more }: Conflict): string[] {
  return [...values.map(({ value, sources }) => `${value} (${sources.join(", ")})`), ...(more ? [`${more} more`] : [])];
}

/** The columns that lead a merged row, in their order. */
export const MEANINGS = [
  ...["name", "legal_name", "title", "address", "unit", "town", "region", "postcode", "phone", "email", "website"],
  ...["category", "licence", "status", "expires", "opened_on", "closed_on"],
  ...["bedrooms", "bathrooms", "floor_area", "rent", "price", "latitude", "longitude"],
];

/** Which column of the merged view a source's field goes to. */
export interface LinedField {
  source: string;
  field: string;
  column: string;
  /** A person chose it. */
  isChosen: boolean;
}

/** A value that a person has corrected or filled in. */
export interface Correction {
  feature: string;
  source: string;
  field: string;
  /** What its source then had. */
  was: FieldValue | null;
  /** It was of the address, and moved the pin. */
  hasPlaced: boolean;
}

/** Two rows that may be one, and are kept apart until a person says. */
export interface Doubt {
  rows: [DoubtfulRow, DoubtfulRow];
  evidence: string[];
}

export interface DoubtfulRow {
  id: string;
  name: string;
  address: string;
  status: Status;
}

/** An address that had a business, and now has none. */
export interface Vacancy {
  placeId: string;
  address: string;
  pin: [lon: number, lat: number];
  /** The day on which a source first showed that the last business had left. */
  since: string;
  /** That business, and its row. */
  name: string;
  id: string;
  evidence: string[];
}

/** What differs about a row between two moments, in the words that an analyst would use. */
export type MergedChange =
  | "opened"
  | "reopened"
  | "seen late"
  | "source added"
  | "split"
  | "closed"
  | "closed, but still listed"
  | "closure confirmed"
  | "joined"
  | "removed"
  | "moved"
  | "renamed"
  | "dropped by a source"
  | "details changed";
