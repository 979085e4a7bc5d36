import type { DataRecord } from "../record.ts";
import type { Contents } from "../source/run.ts";
import type { AreaColumn } from "../town/areas.ts";
import type { Geocoding, Location } from "../town/geocoding.ts";
import type { Bounds } from "./bounds.ts";
import type { LayerEdits } from "./edit.ts";
import type { MergedFacts, MergedView } from "./merged.ts";
import type { Near } from "./near.ts";
import type { PlainGeometry, ShapeKind } from "./shape.ts";

/** The features of one or more sources, each as one published run left it. */
export interface Layer {
  name: string;
  parts: LayerPart[];
  /** The town's sets of areas, each of which gives it a column. */
  areaSets?: AreaColumn[];
  /** Set while it is read as near another layer, which gives it the columns of the nearest feature. */
  near?: Near;
  /** Set where people have edited it. Its parts' fields and counts are then as edited. */
  edits?: LayerEdits;
  /** Set for an outsider who does not get all of it. Its parts then have only the granted fields. */
  grant?: Grant;
  /** Set where it is read as one row for each business. It then has one part, and its edits and grant are in its rows. */
  merged?: MergedView;
  /** It follows later runs and edits, as a view of the database does. */
  isLive?: true;
}

export interface LayerPart {
  source: string;
  runId: number;
  observedAt: Date;
  publishedAt: Date;
  contents: Contents;
  /** The fields that its addresses are in, where its settings name them. */
  locatedBy: string[];
}

export interface Grant {
  fields: string[];
  /** A field that locates its records is private, so the address that it came to is too. */
  hidesAddress: boolean;
  /** So is one that holds links, as the address of a record's own page may be. */
  hidesLinks: boolean;
}

export interface LayerFeature {
  id: string;
  runId: number;
  record: DataRecord;
  /** The text that was geocoded. */
  query: string;
  geocoding: Geocoding;
  url: string;
  firstSeenMs: number;
  lastSeenMs: number;
  /** Set where it is given in place of the pin. */
  shape?: PlainGeometry | null;
  shapeKind?: ShapeKind | null;
  /** Of a merged view's row. */
  facts?: MergedFacts;
  /** Its areas, and what it is near, by column. */
  added?: Record<string, string | number | string[] | null>;
}

export function pinOf(geocoding: Geocoding): [lon: number, lat: number] | undefined {
  return geocoding.status === "matched" ? [geocoding.location.lon, geocoding.location.lat] : undefined;
}

/** Its pin's location, and then those of the record's further properties. */
export function locationsOf(geocoding: Geocoding): Location[] {
  return geocoding.status === "matched" ? [geocoding.location, ...(geocoding.others ?? [])] : [];
}

export function joinBounds(a: Bounds | null, b: Bounds | null): Bounds | null {
  if (!a || !b) return a ?? b;
  return [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])];
}
