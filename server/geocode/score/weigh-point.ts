import { minBy } from "../../lib/collections.ts";
import type { Geocoding, Location } from "../../model/town/geocoding.ts";
import type { Gazetteer } from "../index/gazetteer.ts";
import { metresFromBox, type Point } from "../index/geometry.ts";
import { doorPoint } from "../index/street.ts";
import { locationAt } from "./decide.ts";
import { MIN_SCORE, SAME_PLACE_METRES } from "./penalties.ts";

/** How far from its street, or outside the reference's outermost door, a building may stand. */
const BESIDE_STREET_METRES = 60;

/**
 * Weighs coordinates that the page gives. They settle a rival, or place what the reference can only estimate, if they
 * lie in the town and agree with the address. The town's own door is never moved.
 */
export function weighPoint(gazetteer: Gazetteer, geocoding: Geocoding, point: Point): Geocoding {
  const noted = (note: string): Geocoding["evidence"] => [
    ...geocoding.evidence,
    { note: `the page's coordinates ${note}`, penalty: 0 },
  ];
  if (!isInTown(gazetteer, point)) return { ...geocoding, evidence: noted("are rejected as out of area") };
  const metresTo = ({ lon, lat }: Location): number => gazetteer.ruler.distance(point, [lon, lat]);
  const pin = (location: Location, note: string): Geocoding => {
    const { score, unit } = geocoding;
    const explained = { score: Math.max(score, MIN_SCORE), evidence: noted(note), ...(unit && { unit }) };
    if (/^(door|crossing)$/.test(location.precision))
      return { status: "matched", location, reason: location.precision, ...explained };
    const moved = { ...location, ...locationAt(point, "page", location.address) };
    return { status: "matched", location: moved, reason: "page-coordinates", ...explained };
  };
  if (geocoding.status === "unmatched") return geocoding;
  const nearest = geocoding.status === "ambiguous" ? minBy(geocoding.rivals, metresTo) : geocoding.location;
  if (nearest?.precision === "street" && isBeside(gazetteer, nearest.address, point))
    return pin(nearest, "lie on this street");
  const isExact = nearest && geocoding.status !== "approximate" && nearest.precision !== "street";
  if (isExact && metresTo(nearest) <= SAME_PLACE_METRES) return pin(nearest, "agree with this address");
  return { ...geocoding, evidence: noted("are rejected, since they do not agree with the address") };
}

export function isInTown({ localities: { limit }, extent, ruler }: Gazetteer, point: Point): boolean {
  return limit.isDrawn ? limit.contains(ruler, point) : metresFromBox(ruler, point, extent.box) <= BESIDE_STREET_METRES;
}

function isBeside({ streets, ruler }: Gazetteer, label: string, point: Point): boolean {
  const { segments = [], doors = [] } = streets.labelled(label) ?? {};
  const feet = segments.map(({ line }) => ruler.pointOnLine(line, point).point);
  return [...feet, ...doors.map(doorPoint)].some((other) => ruler.distance(point, other) <= BESIDE_STREET_METRES);
}
