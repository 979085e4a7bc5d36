import type { Geocoding } from "../../model/town/geocoding.ts";
import type { Gazetteer } from "../index/gazetteer.ts";
import { metresFromBox, type Point } from "../index/geometry.ts";
import { reverseGeocode } from "../reverse.ts";
import { locationAt, unmatched } from "../score/decide.ts";
import { isInTown } from "../score/weigh-point.ts";

/** A county's file reaches past the town. One with its axes swapped, or in the wrong system, lands much farther off. */
const MAX_METRES_FROM_TOWN = 200_000;
/** A point this near to a door is on its building. */
const AT_DOOR_METRES = 15;

/** Pins a record where its GIS file has it. Its address, or else the door that it stands at, says which place that is. */
export function atOwnPoint(gazetteer: Gazetteer, byAddress: Geocoding, point: Point): Geocoding {
  const { ruler, extent } = gazetteer;
  if (!extent.isEmpty && !(metresFromBox(ruler, point, extent.box) <= MAX_METRES_FROM_TOWN)) {
    const rejected = { note: "the file's point is rejected as out of area", penalty: 0 };
    return { ...byAddress, evidence: [...byAddress.evidence, rejected] };
  }
  const named = byAddress.status === "matched" ? byAddress.location : undefined;
  const door = byAddress.reason === "no-address" ? reverseGeocode(gazetteer, ...point) : undefined;
  const place = named ?? (door && door.distanceMetres <= AT_DOOR_METRES ? door : undefined);
  const gap = place && `, ${Math.round(ruler.distance(point, [place.lon, place.lat]))} m from ${place.address}`;
  return {
    status: "matched",
    location: { ...locationAt(point, "file", place?.address ?? ""), placeId: place?.placeId },
    score: 1,
    reason: "file-coordinates",
    evidence: [{ note: `the point is the file's own${gap ?? ""}`, penalty: 0 }],
    unit: byAddress.unit,
  };
}

/** Pins a record that has coordinates and no address. With nothing to check them against, they must lie in the town. */
export function atBarePoint(gazetteer: Gazetteer, point: Point): Geocoding | undefined {
  const pinned = isInTown(gazetteer, point) ? atOwnPoint(gazetteer, unmatched("no-address"), point) : undefined;
  if (pinned?.status !== "matched") return undefined;
  const evidence = [{ note: "there is no address, so the point is the record's own", penalty: 0 }];
  return { ...pinned, location: { ...pinned.location, precision: "page" }, reason: "page-coordinates", evidence };
}
