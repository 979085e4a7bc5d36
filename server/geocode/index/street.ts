import type { Point as GeoPoint } from "geojson";
import type { StreetName } from "../../address/street-name.ts";
import type { Vocabulary } from "../../address/vocabulary.ts";
import type { Shape } from "../../model/town/geocoding.ts";
import type { ReferenceEntry } from "../../model/town/reference.ts";
import type { Box, Point } from "./geometry.ts";

/** Centrelines are not always drawn to meet. */
export const TOUCHING_METRES = 15;

export interface Segment {
  line: Point[];
  /** With a margin, within which another line counts as touching. */
  box: Box;
  attributes: Record<string, string>;
}

/** All that the reference has under one name. Namesakes are told apart later, as its sections. */
export interface Street {
  name: StreetName;
  key: string;
  /** As the reference writes it. */
  label: string;
  doors: ReferenceEntry[];
  /** Those numbered 0, which may be mere lots, and so place no other number. */
  zeros: ReferenceEntry[];
  segments: Segment[];
  /** The crossings that a file lists, by the other street. */
  listedCrossings?: Map<Street, Point[]>;
}

/** A point that the reference gives for a query, and how it was found. */
export interface Spot {
  point: Point;
  precision: "door" | "interpolated" | "block" | "crossing" | "place" | "lot" | "stretch" | "street";
  /** What is there, in the reference's words. */
  address: string;
  /** The place's id, less the town. */
  key?: string;
  note: string;
  penalty: number;
  /** The postcode, town or district that the reference gives there. */
  attributes?: Record<string, string>;
  /** Set where the reference has more than one. */
  town?: string;
  shape?: Shape;
}

export function writeAddress(street: Street, number: string, vocabulary: Vocabulary): string {
  if (vocabulary.numberFirst) return `${number} ${street.label}`;
  return `${street.label}${vocabulary.typeFirst ? "," : ""} ${number}`;
}

/** The gazetteer has made every door a point. */
export function doorPoint({ geometry }: ReferenceEntry): Point {
  return (geometry as GeoPoint).coordinates as Point;
}
