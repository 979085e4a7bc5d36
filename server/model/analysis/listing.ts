import type { DataRecord } from "../record.ts";
import type { Notations, VersionChange } from "../source/run.ts";
import type { Geocoding } from "../town/geocoding.ts";

/** One version of a feature, with the page that it came from. Times are ISO text. */
export interface Listing {
  id: string;
  layer: string;
  source: string;
  record: DataRecord;
  /** The text that was geocoded. */
  query: string;
  geocoding: Geocoding;
  url: string;
  /** Null once the page is no longer saved. */
  pageHash: string | null;
  fetchedAt: string | null;
  firstSeen: string;
}

/** A listing as the runs from `fromRun` up to, but not including, `untilRun` had it. */
export interface ListingVersion extends Listing {
  fromRun: number;
  untilRun: number | null;
  change: VersionChange;
}

export interface SeenListing extends Listing {
  /** When a crawl last found this version. */
  lastSeen: string;
}

/** One time that a source saw its site, or was imported. */
export interface Look {
  runId: number;
  source: string;
  observedAt: string;
  notations: Notations;
  /** Every page was read. */
  complete: boolean;
  /** The features that it did not find, though they stayed on the map. */
  absent: string[];
}

/** A person's word that two listings are, or are not, one business or flat. */
export interface Link {
  features: [string, string];
  same: boolean;
  decidedBy: string;
  decidedAt: string;
}

/** Why two listings are taken to be one. */
export interface Tie {
  features: [string, string];
  evidence: string[];
  /** Set where a person said so. */
  link?: Link;
}

/** A pin that has no address is a place of its own, unless it is blurred. The SQL function `place_id` gives the same id. */
export function placeIdOf(geocoding: Geocoding): string | undefined {
  if (geocoding.status !== "matched" || geocoding.location.blurMetres) return undefined;
  const { placeId, lon, lat } = geocoding.location;
  return placeId ?? `at:${lon},${lat}`;
}
