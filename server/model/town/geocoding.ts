import type { LineString, MultiLineString, MultiPoint, MultiPolygon, Polygon } from "geojson";

/** In characters. A longer text is no single address, and is not read as one. */
export const MAX_ADDRESS_LENGTH = 400;
export const MAX_ADDRESS_WORDS = 60;

/** An address's field may hold a few sentences with an address among them. A longer one is not searched. */
export const MAX_FIELD_LENGTH = 5000;

/** The most that a source's points may be said to be off. */
export const MAX_BLUR_METRES = 2000;

export interface Location {
  lon: number;
  lat: number;
  /** How the point was found: `door`, `interpolated`, `lot`, `stretch`, `street`… */
  precision: string;
  /** What the reference has there, never the query. */
  address: string;
  /** Set where the reference holds several towns. The address then ends with it too. */
  town?: string;
  /** Derived from the town, the canonical street and the number, so that it survives a new reference. */
  placeId?: string;
  /** The id of its lot, as the town writes it. A lot named by its id has one, and so has a listed door inside a lot. */
  parcel?: string;
  /** Set where the precision is `blurred`: the true place is within this distance. */
  blurMetres?: number;
}

/** What a match covers, beyond its pin. */
export type Shape =
  | { kind: "lot"; geometry: Polygon | MultiPolygon }
  /** One stretch of street, or several that one text names. */
  | { kind: "stretch"; geometry: LineString | MultiLineString }
  /** Several properties: their lots if each has one, and otherwise their points. */
  | { kind: "several"; geometry: MultiPolygon | MultiPoint };

interface Match {
  location: Location;
  shape?: Shape;
  /** The further properties or stretches that the text names, in its order. The shape holds them all. */
  others?: Location[];
}

/** One step of a score's working. */
export interface Evidence {
  note: string;
  /** What the step took off a perfect score of 1. */
  penalty: number;
}

interface Explained {
  /** From 0 to 1. */
  score: number;
  /** A short, stable code, such as `unknown-street`. */
  reason: string;
  evidence: Evidence[];
  /** The flat, suite or floor that the address names, as typed. */
  unit?: string;
  /** Set where a person's decision stands in for what the geocoder found. */
  decision?: { id: number; automatic: Geocoding };
}

/** Only `matched` becomes a pin. */
export type Geocoding =
  | (Explained & { status: "matched" } & Match)
  | (Explained & { status: "approximate"; location: Location })
  | (Explained & { status: "ambiguous"; rivals: Location[] })
  | (Explained & { status: "unmatched" });

/** A geocoding as flat fields. Every result has every key. */
export interface Result {
  status: Geocoding["status"];
  precision: string | null;
  lon: number | null;
  lat: number | null;
  score: number;
  matched: string | null;
  reason: string;
  placeId: string | null;
  parcel: string | null;
  shape: Shape["geometry"] | null;
  others: Location[];
  unit: string | null;
  rivals: Location[];
  evidence: Evidence[];
}
