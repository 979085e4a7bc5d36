import { booleanPointInPolygon } from "@turf/boolean-point-in-polygon";
import type { Evidence, Geocoding, Location } from "../../model/town/geocoding.ts";
import type { Gazetteer } from "../index/gazetteer.ts";
import type { Spot } from "../index/street.ts";
import { candidateAt } from "../locate/candidates.ts";
import type { Tail } from "../read/tail.ts";
import { doorsIn } from "../reverse.ts";
import { decide, locationOf, unmatched } from "../score/decide.ts";
import { whyOutside } from "../score/weigh-tail.ts";
import { keyOfId } from "./lot-id.ts";
import { boxOfLot, type Lot, middleOfLot } from "./lot-index.ts";

const MAX_RIVALS = 10;

/** The lot of an id. One that does not exist is unmatched, never a near one. */
export function locateLot(gazetteer: Gazetteer, id: string, tail: Tail, doubts: Evidence[]): Geocoding {
  const outside = whyOutside(gazetteer, tail);
  if (outside) return unmatched("outside-town", [{ note: outside, penalty: 1 }]);
  const { example, ids } = gazetteer.lots;
  const lots = ids.find(id).slice(0, MAX_RIVALS);
  if (lots.length === 0) {
    const note = `no lot has the id ${id}; the town's ids look like ${example}`;
    return unmatched("unknown-lot", [{ note, penalty: 1 }]);
  }
  const spots = lots.map((lot) => spotOf(gazetteer, lot));
  // Only a town's name can choose between them.
  if (new Set(lots.map(({ attributes }) => attributes.town)).size === lots.length)
    return decide(
      gazetteer,
      spots.map((spot) => candidateAt(gazetteer, spot, doubts, tail)),
      "unknown-lot",
    );
  const rivals = spots.map((spot) => locationOf(gazetteer, spot));
  return { status: "ambiguous", rivals, reason: "several-matches", score: 1, evidence: [] };
}

/** The addresses that stand in a lot, each once. */
export function doorsOfLot(gazetteer: Gazetteer, lot: Lot): Location[] {
  return doorsIn(gazetteer, boxOfLot(lot), (point) => booleanPointInPolygon(point, lot.geometry));
}

/** A lot with one address is that place, so that what is known by either meets. */
function spotOf(gazetteer: Gazetteer, lot: Lot): Spot {
  const { id, geometry, attributes } = lot;
  const [door, another] = doorsOfLot(gazetteer, lot);
  const own = door && !another ? door.placeId?.slice(gazetteer.townKey.length + 1) : undefined;
  return {
    point: middleOfLot(lot),
    precision: "lot",
    address: `Parcel ${id}`,
    key: own ?? `lot:${keyOfId(id).toLowerCase()}`,
    note: `the parcel file has the lot ${id}`,
    penalty: 0,
    attributes,
    shape: { kind: "lot", geometry },
  };
}
