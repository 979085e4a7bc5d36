import type { Geocoding } from "../../model/town/geocoding.ts";
import type { Gazetteer } from "../index/gazetteer.ts";
import type { Point } from "../index/geometry.ts";
import { locationAt, unmatched } from "../score/decide.ts";
import { isInTown } from "../score/weigh-point.ts";

/** An address that gives one of these says more than a point that was moved. */
const EXACT = /^(door|interpolated|lot|stretch)$/;
const BEARINGS = Array.from({ length: 16 }, (_, n) => n * 22.5);

/** Pins a record whose point was moved by up to so many metres. It belongs to no door, lot or place. */
export function atBlurredPoint(
  gazetteer: Gazetteer,
  { query, geocoding: byAddress }: { query: string; geocoding: Geocoding },
  point: Point,
  blurMetres: number,
): Geocoding {
  const isExact = byAddress.status === "matched" && EXACT.test(byAddress.location.precision);
  // A bare name of another town may be its host's. A numbered address there is the listing's.
  if (isExact || (byAddress.reason === "outside-town" && /\d/.test(query))) return byAddress;
  const edge = BEARINGS.map((bearing) => gazetteer.ruler.destination(point, blurMetres, bearing) as Point);
  const inTown = [point, ...edge].filter((one) => isInTown(gazetteer, one)).length;
  const evidence = [{ note: `the source's points may be off by up to ${blurMetres} m`, penalty: 0 }];
  if (!inTown) return { ...unmatched("blurred-outside"), evidence };
  const crossesLimit = inTown <= edge.length && gazetteer.localities.limit.isDrawn;
  return {
    status: "matched",
    location: { ...locationAt(point, "blurred", ""), blurMetres },
    score: 1,
    reason: crossesLimit ? "blurred-on-limit" : "blurred",
    evidence,
    unit: byAddress.unit,
  };
}
