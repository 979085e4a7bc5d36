import { parseAddress } from "../../address/parse-address.ts";
import { minBy } from "../../lib/collections.ts";
import type { Geocoding, Location } from "../../model/town/geocoding.ts";
import type { Gazetteer } from "../index/gazetteer.ts";
import { metresFromBox, metresFromLines, type Point } from "../index/geometry.ts";
import { parseHouseNumber } from "../index/numbering.ts";
import { numberingOn, sectionsOf } from "../index/sections.ts";
import { locationAt } from "./decide.ts";
import { MIN_SCORE, SAME_PLACE_METRES } from "./penalties.ts";

/** How far from its street, or outside the reference's outermost door, a building may stand. */
const BESIDE_STREET_METRES = 60;
/** How far a number may differ from that of the nearest known door: by a block, and more the farther off that is. */
const MAX_NUMBERS_AWAY = 100;
const MAX_NUMBERS_PER_METRE = 1;

/**
 * Weighs coordinates that the page gives. They settle a rival, or place what the reference can only estimate, if they
 * lie in the town and agree with the address. The town's own door is never moved.
 */
export function weighPoint(gazetteer: Gazetteer, query: string, geocoding: Geocoding, point: Point): Geocoding {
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
  if (nearest?.precision === "street" && fitsStreet(gazetteer, query, nearest, point))
    return pin(nearest, "lie on this street");
  const isExact = nearest && geocoding.status !== "approximate" && nearest.precision !== "street";
  if (isExact && metresTo(nearest) <= SAME_PLACE_METRES) return pin(nearest, "agree with this address");
  return { ...geocoding, evidence: noted("are rejected, since they do not agree with the address") };
}

export function isInTown({ localities: { limit }, extent, ruler }: Gazetteer, point: Point): boolean {
  return limit.isDrawn ? limit.contains(ruler, point) : metresFromBox(ruler, point, extent.box) <= BESIDE_STREET_METRES;
}

/** Whether a point lies beside a street, and among numbers that are like the address's, if it has one. */
function fitsStreet(gazetteer: Gazetteer, query: string, { address, town }: Location, point: Point): boolean {
  const { streets, ruler, vocabulary } = gazetteer;
  const street = streets.labelled(town ? address.slice(0, -`, ${town}`.length) : address);
  const section = (street ? sectionsOf(street, gazetteer) : []).find(
    (one) =>
      (!town || one.town === town) &&
      (metresFromLines(ruler, point, one.segments) <= BESIDE_STREET_METRES ||
        one.doors.some((door) => ruler.distance(point, door.point) <= BESIDE_STREET_METRES)),
  );
  const typed = parseHouseNumber(parseAddress(query, gazetteer.town).houseNumber ?? "", vocabulary);
  if (!section || !typed?.value) return section !== undefined;
  const { first } = numberingOn(section, typed);
  const known = [
    ...section.doors.map((door) => ({ metres: ruler.distance(point, door.point), ends: [door.first, door.last] })),
    ...section.ranges.map(({ segment, from, to }) => ({
      metres: metresFromLines(ruler, point, [segment]),
      ends: [from, to],
    })),
  ];
  const nearest = minBy(known, ({ metres }) => metres);
  if (!nearest) return true;
  const numbersAway = Math.max(Math.min(...nearest.ends) - first, first - Math.max(...nearest.ends));
  return numbersAway <= MAX_NUMBERS_AWAY + nearest.metres * MAX_NUMBERS_PER_METRE;
}
