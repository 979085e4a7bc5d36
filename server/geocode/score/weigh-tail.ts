import { minBy } from "../../lib/collections.ts";
import type { Evidence } from "../../model/town/geocoding.ts";
import type { Area } from "../index/areas.ts";
import type { Gazetteer } from "../index/gazetteer.ts";
import { metresFromBox } from "../index/geometry.ts";
import type { Spot } from "../index/street.ts";
import type { Tail } from "../read/tail.ts";
import { PENALTY, VETO } from "./penalties.ts";

/** People stretch the names of districts, and postcodes change at the edges. */
const BESIDE_AREA_METRES = 1000;
/** Postcodes that start alike are in one region. */
const REGIONAL_DIGITS = 3;

export interface Weighing {
  evidence: Evidence[];
  isOutside: boolean;
  /** Whether the spot lies far from a district or postcode that the address names. */
  isFar?: boolean;
}

/** How well a spot agrees with the town, state, postcode and districts that the address names. */
export function weighTail(gazetteer: Gazetteer, tail: Tail, spot: Spot): Weighing {
  const postcode = tail.postcode ? gazetteer.localities.postcodes.get(tail.postcode) : undefined;
  // A street, number and postcode are unique together, whatever the post office calls the town.
  const isPostalName =
    postcode !== undefined &&
    (spot.precision === "door" || spot.precision === "interpolated") &&
    liesIn(gazetteer, postcode, spot);
  const evidence: Evidence[] = [];
  const outside = whyOutside(gazetteer, isPostalName ? { ...tail, elsewhere: undefined } : tail);
  if (outside) return { evidence: [{ note: outside, penalty: VETO }], isOutside: true };
  if (tail.elsewhere) {
    evidence.push({
      note: `"${tail.elsewhere}" is taken for a postal name, since the postcode agrees`,
      penalty: PENALTY.postalTown,
    });
  }
  if (postcode) evidence.push(weighArea(gazetteer, postcode, spot, spot.attributes?.postcode));
  else if (tail.postcode && gazetteer.localities.postcodes.size) {
    evidence.push({ note: `the town's files lack the postcode ${tail.postcode}`, penalty: PENALTY.unknownPostcode });
  }
  for (const areas of tail.districts) evidence.push(weighDistrict(gazetteer, tail, areas, spot, isPostalName));
  const { townProper, limit } = gazetteer.localities;
  // Where the reference is of several towns, its own name may be the county's, or stand beside one of theirs.
  if (tail.namesTown && !townProper.isEmpty && spot.town && !isFiledUnder(townProper, spot)) {
    const isInside = limit.isDrawn ? limit.contains(gazetteer.ruler, spot.point) : tail.districts.length > 0;
    const penalty = isInside ? 0 : weighOtherTown(gazetteer, townProper, spot, isPostalName);
    evidence.push({ note: `the town's files put it in ${spot.town}`, penalty });
  }
  if (tail.ignored) evidence.push({ note: `"${tail.ignored}" is passed over`, penalty: PENALTY.strayWords });
  return { evidence, isOutside: false, isFar: evidence.some(({ penalty }) => penalty === PENALTY.farFromArea) };
}

/** The sign, if there is one, that an address is not in this town at all. */
export function whyOutside(gazetteer: Gazetteer, tail: Tail): string | undefined {
  const { elsewhere, region, postcode, foreignPostcode, namesTown } = tail;
  const { town, whereabouts } = gazetteer;
  if (elsewhere) return `"${elsewhere}" is not ${town.name}, nor a part of it`;
  if (region && !whereabouts.isOwnRegion(region)) return `${town.name} is not in ${region.toUpperCase()}`;
  if (foreignPostcode) return `the postcode ${foreignPostcode} is another country's`;
  const isOwn = !postcode || mayBeOwnPostcode(gazetteer, postcode, namesTown);
  return isOwn ? undefined : `the postcode ${postcode} is not one of ${town.name}'s`;
}

function mayBeOwnPostcode({ localities, whereabouts }: Gazetteer, postcode: string, namesTown: boolean): boolean {
  if (localities.postcodes.has(postcode)) return true;
  if (whereabouts.isOutOfState(postcode)) return false;
  if (localities.postcodes.size === 0) return namesTown || !whereabouts.isFar(postcode);
  // Firms and post boxes have postcodes of their own, so the town's name outweighs an unknown one of its region.
  const start = postcode.slice(0, REGIONAL_DIGITS - 1);
  return namesTown && [...localities.postcodes.keys()].some((known) => known.startsWith(start));
}

function weighDistrict(gazetteer: Gazetteer, tail: Tail, areas: Area[], spot: Spot, isPostalName: boolean): Evidence {
  const steps = areas.map((area) => {
    if (area.isTown && spot.town) {
      if (isFiledUnder(area, spot) || (area.isDrawn && area.contains(gazetteer.ruler, spot.point)))
        return { note: `it lies in ${area.label}`, penalty: 0 };
      const note = `the town's files put it in ${spot.town}, and not ${area.label}`;
      return { note, penalty: weighOtherTown(gazetteer, area, spot, isPostalName) };
    }
    const step = weighArea(gazetteer, area, spot, area.isTown ? undefined : spot.attributes?.district);
    // Without the town's name, a far-off district may be a town of the same name.
    return step.penalty === PENALTY.farFromArea && !tail.namesTown ? { ...step, penalty: VETO } : step;
  });
  return minBy(steps, ({ penalty }) => penalty) as Evidence;
}

function isFiledUnder(area: Area, { town, attributes }: Spot): boolean {
  return town === area.label || isGivenAs(area, attributes?.postalTown);
}

/** Postal towns blur into each other, but a door well away from the town that was named is a namesake. */
function weighOtherTown({ ruler }: Gazetteer, named: Area, spot: Spot, isPostalName: boolean): number {
  if (isPostalName) return PENALTY.postalTown;
  return ruler.insideBBox(spot.point, named.box) ? PENALTY.farFromArea : VETO;
}

function weighArea({ ruler }: Gazetteer, area: Area, { point }: Spot, given: string | undefined): Evidence {
  const isInside = isGivenAs(area, given) || ((area.isDrawn || !given) && area.contains(ruler, point));
  if (isInside) return { note: `it lies in ${area.label}`, penalty: 0 };
  const isBeside = metresFromBox(ruler, point, area.box) <= BESIDE_AREA_METRES;
  return isBeside
    ? { note: `it lies outside ${area.label}, but near`, penalty: PENALTY.besideArea }
    : { note: `it lies far from ${area.label}`, penalty: PENALTY.farFromArea };
}

function liesIn({ ruler }: Gazetteer, postcode: Area, { point, attributes }: Spot): boolean {
  return attributes?.postcode
    ? isGivenAs(postcode, attributes.postcode)
    : postcode.isDrawn && postcode.contains(ruler, point);
}

function isGivenAs(area: Area, given: string | undefined): boolean {
  return given !== undefined && area.spellings.has(given);
}
