import type { Geometry, Position } from "geojson";
import { FORMS, formOf, type PlainGeometry } from "../../model/layer/shape.ts";

export type Tidying = keyof typeof TIDYINGS;

/** Each completes "Shapes…". */
export const TIDYINGS = {
  closed: "with a ring that was left open, and is now closed",
  thinned: "with a part of too few corners to be drawn, which is left out",
  sorted: "that mix points, lines or polygons, of which the largest kind is kept",
};

const MIN_LINE_CORNERS = 2;
const MIN_RING_CORNERS = 4;

/** Puts right what keeps a shape from being read at all, and tells of each such thing. Rings that cross are the store's. */
export function tidyShape(geometry: Geometry, tell: (tidying: Tidying) => void): Geometry {
  const plain = geometry.type === "GeometryCollection" ? ofOneForm(geometry, tell) : geometry;
  if (!("coordinates" in plain) || !Array.isArray(plain.coordinates)) return plain;
  const keep = <Part>(parts: Part[], isDrawn: (part: Part) => boolean): Part[] => {
    const kept = parts.filter(isDrawn);
    if (kept.length && kept.length < parts.length) tell("thinned");
    return kept;
  };
  const close = (ring: Position[]): Position[] => {
    const [first, last] = Array.isArray(ring) ? [ring[0], ring.at(-1)] : [];
    if (!first || (first[0] === last?.[0] && first[1] === last?.[1])) return ring;
    tell("closed");
    return [...ring, structuredClone(first)];
  };
  const isRing = (ring?: Position[]): boolean => (ring?.length ?? 0) >= MIN_RING_CORNERS;
  const polygonOf = (given: Position[][]): Position[][] => {
    const rings = Array.isArray(given) ? given.map(close) : [];
    return isRing(rings[0]) ? keep(rings, isRing) : [];
  };
  switch (plain.type) {
    case "MultiLineString":
      return { ...plain, coordinates: keep(plain.coordinates, (line) => line?.length >= MIN_LINE_CORNERS) };
    case "Polygon":
      return { ...plain, coordinates: polygonOf(plain.coordinates) };
    case "MultiPolygon":
      return { ...plain, coordinates: keep(plain.coordinates.map(polygonOf), ({ length }) => length > 0) };
    default:
      return plain;
  }
}

function ofOneForm(collection: Geometry, tell: (tidying: Tidying) => void): Geometry {
  const members = membersOf(collection);
  const form = FORMS.findLast((one) => members.some((member) => formOf(member) === one));
  const kept = members.filter((member) => formOf(member) === form);
  if (kept.length < members.length) tell("sorted");
  if (kept.length < 2 || form === "point") return kept.length === 1 ? (kept[0] as Geometry) : collection;
  const coordinates = kept.flatMap((one): unknown[] => (/^Multi/.test(one.type) ? one.coordinates : [one.coordinates]));
  return { type: form === "line" ? "MultiLineString" : "MultiPolygon", coordinates } as Geometry;
}

function membersOf(geometry: Geometry | null): PlainGeometry[] {
  if (geometry?.type !== "GeometryCollection") return geometry ? [geometry] : [];
  return Array.isArray(geometry.geometries) ? geometry.geometries.flatMap(membersOf) : [];
}
