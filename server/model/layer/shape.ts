import type { Geometry, GeometryCollection, Position } from "geojson";
import type { Shape } from "../town/geocoding.ts";
import type { Bounds } from "./bounds.ts";

export type PlainGeometry = Exclude<Geometry, GeometryCollection>;

/** `own` is the line or polygon that a record came with. The others are the geocoder's. */
export type ShapeKind = "own" | Shape["kind"];

export const FORMS = ["point", "line", "polygon"] as const;
export type Form = (typeof FORMS)[number];

/** What may be asked for in place of the geometry that a feature came with: every pin, or every shape. */
export const GEOMETRY_CHOICES = ["pin", "shape"] as const;
export type GeometryChoice = (typeof GEOMETRY_CHOICES)[number];

/** What publishing knows of a shape, without reading it. */
export interface ShapeFacts {
  kind: ShapeKind;
  form: Form;
  corners: number;
  digest: string;
  bounds: Bounds;
  /** Of its outline, in degrees. They do not depend on where a ring starts, or which way it runs. */
  outline: [length: number, middleLon: number, middleLat: number];
}

/** A shape on its way to the store. */
export interface FoundShape extends ShapeFacts {
  wkt: string;
}

/** How many of a source's pinned features have one sort of shape. */
export interface ShapeCount extends Pick<ShapeFacts, "kind" | "form" | "corners"> {
  count: number;
}

export function formOf({ type }: { type: string }): Form {
  return /polygon/i.test(type) ? "polygon" : /line/i.test(type) ? "line" : "point";
}

/** Its lines, its rings, or its points as one list. */
export function pathsOf(geometry: PlainGeometry): Position[][] {
  switch (geometry.type) {
    case "Point":
      return [[geometry.coordinates]];
    case "MultiPoint":
    case "LineString":
      return [geometry.coordinates];
    case "MultiPolygon":
      return geometry.coordinates.flat();
    default:
      return geometry.coordinates;
  }
}

/** The same geometry with other positions. They are visited in the order of `pathsOf`. */
export function mapPositions<Kind extends PlainGeometry>(geometry: Kind, move: (position: Position) => Position): Kind {
  const within = (part: unknown[]): unknown[] =>
    typeof part[0] === "number" ? move(part as Position) : (part as unknown[][]).map(within);
  return { type: geometry.type, coordinates: within(geometry.coordinates) } as Kind;
}
