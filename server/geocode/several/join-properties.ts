import type { Evidence, Geocoding, Location, Shape } from "../../model/town/geocoding.ts";
import type { Gazetteer } from "../index/gazetteer.ts";
import { linesOf, type Point, polygonsOf } from "../index/geometry.ts";
import { SAME_PLACE_METRES } from "../score/penalties.ts";

/** One of the places that a text names. */
export interface Property {
  written: string;
  geocoding: Geocoding;
  /** Whether no "and" sets it apart from the one before, so that it may be the same place in other words. */
  isAside?: boolean;
}

type Match = Extract<Geocoding, { status: "matched" }>;

/** An address and a lot that are given for one property lie closer than this. */
const ONE_PROPERTY_METRES = 250;

/** One result for all that a text lists: the pin of the first that is found, and a shape that holds every one. */
export function joinProperties(gazetteer: Gazetteer, properties: [Property, ...Property[]]): Geocoding {
  const found = properties.flatMap(({ geocoding }) => (geocoding.status === "matched" ? geocoding : []));
  if (properties.length === 1 || found.length === 0) return properties[0].geocoding;
  const conflict = conflictIn(gazetteer, properties);
  if (conflict) return conflict;
  const matches = found.filter((match, at) => !found.some((other, by) => repeats(gazetteer, match, other, by < at)));
  const [first, ...rest] = matches as [Match, ...Match[]];
  const missed = properties.flatMap(({ written, geocoding: { status, reason } }): Evidence[] =>
    status === "matched" ? [] : [{ note: `"${written}" is not located (${reason})`, penalty: 0 }],
  );
  const others = matches.flatMap(({ location, others = [] }) => [location, ...others]).slice(1);
  const also = rest.map(({ location }) => ({ note: `the text also names ${location.address}`, penalty: 0 }));
  const isPartial = missed.length > 0 || matches.some(({ reason }) => reason === "partly-located");
  return {
    ...first,
    ...(rest.length && { others, shape: shapeOf(matches, [first.location, ...others]) }),
    reason: isPartial ? "partly-located" : rest.length ? "several-properties" : first.reason,
    score: Math.min(...matches.map(({ score }) => score)),
    evidence: [...first.evidence, ...also, ...missed],
  };
}

/** Whether a match adds nothing to another: it is the same place, or a rougher word for it. */
export function repeats({ ruler }: Gazetteer, match: Geocoding, by: Geocoding, isLater: boolean): boolean {
  if (match.status !== "matched" || by.status !== "matched" || match.others) return false;
  const [one, other] = [match.location, by.location];
  if (one.precision === "lot" && other.precision === "door") return one.parcel === other.parcel;
  if (one.precision === "interpolated" && other.precision === "lot")
    return ruler.distance(pointOf(one), pointOf(other)) <= SAME_PLACE_METRES;
  return isLater && one.address === other.address && one.placeId === other.placeId;
}

/** `12 Mill Rd (Map 13, Lot 23)`, where that lot is across the town: one of the two is a slip. */
function conflictIn({ ruler }: Gazetteer, [one, other, third]: Property[]): Geocoding | undefined {
  if (third || !other?.isAside || one?.geocoding.status !== "matched" || other.geocoding.status !== "matched")
    return undefined;
  const [a, b] = [one.geocoding.location, other.geocoding.location];
  const isApart = a.parcel !== b.parcel && ruler.distance(pointOf(a), pointOf(b)) > ONE_PROPERTY_METRES;
  if ((a.precision === "lot") === (b.precision === "lot") || !isApart) return undefined;
  const evidence = [{ note: `${a.address} and ${b.address} lie far apart`, penalty: 0 }];
  return { status: "ambiguous", rivals: [a, b], reason: "several-addresses", score: one.geocoding.score, evidence };
}

function shapeOf(matches: Match[], locations: Location[]): Shape {
  const shapes = matches.flatMap(({ shape }) => shape?.geometry ?? []);
  if (matches.every(({ shape }) => shape?.kind === "stretch"))
    return { kind: "stretch", geometry: { type: "MultiLineString", coordinates: shapes.flatMap(linesOf) } };
  if (!locations.every(({ parcel }) => parcel))
    return { kind: "several", geometry: { type: "MultiPoint", coordinates: locations.map(pointOf) } };
  // Two doors may stand in one lot.
  const polygons = new Set(shapes.flatMap(polygonsOf));
  return { kind: "several", geometry: { type: "MultiPolygon", coordinates: [...polygons] } };
}

function pointOf({ lon, lat }: Location): Point {
  return [lon, lat];
}
