import type { DataRecord } from "../record.ts";
import type { Link, ListingVersion, SeenListing, Tie } from "./listing.ts";

export const MAX_SEARCH_LENGTH = 200;

export interface PlaceSummary {
  id: string;
  /** Empty for a point that has none. */
  address: string;
  layers: string[];
  listings: number;
}

export interface PlacedVersion extends ListingVersion, SeenListing {
  /** When the run that made it saw the site. */
  observedAt: string;
  current: boolean;
  /** The version that took its place. */
  next: { at: string; gone: boolean; address: string | null; placeId: string | null } | null;
}

/** All that every layer says, and has said, about one address. */
export interface Place {
  id: string;
  address: string;
  pin: [lon: number, lat: number];
  districts: { file: string; name: string }[];
  /** Those with a listing on the map come first. */
  occupants: PlaceOccupant[];
  /** Newest first. */
  events: PlaceEvent[];
  /** The place has had more versions than are read, and the oldest are left out. */
  truncated: boolean;
}

/** One business or home. */
export interface PlaceOccupant {
  name: string;
  unit: string;
  /** Some source lists it, and not as closed. */
  current: boolean;
  /** The status by which a source says that it has closed. */
  saysClosed?: string;
  listings: PlaceListing[];
  /** Why they are taken to be one: each joins two of the listings. */
  ties: Tie[];
  /** Where a person has said that one of them is not some other listing here. */
  splits: Link[];
}

export type PlaceListing = Omit<SeenListing, "geocoding"> & { name: string; current: boolean };

export interface PlaceEvent {
  at: string;
  change: "added" | "changed" | "moved-here" | "moved-away" | "gone";
  feature: string;
  layer: string;
  name: string;
  /** For `changed`: the fields that differ. */
  fields?: { field: string; before?: DataRecord[string]; after?: DataRecord[string] }[];
  /** For `moved-away`, unless it lost its pin. */
  to?: { id: string; address: string };
}
