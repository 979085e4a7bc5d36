import { between, type Ruler } from "../index/geometry.ts";
import { type Door, firstDoorFrom, type Section, sectionsOf } from "../index/sections.ts";
import type { Spot } from "../index/street.ts";
import { PENALTY } from "../score/penalties.ts";
import { type Search, spotFor } from "./search.ts";

const MAX_GAP_METRES = 1200;
/** A shorter run of doors shows neither the rate at which a street is numbered, nor where it is heading. */
const RUN_METRES = 120;
const MAX_RATE_ERROR = 0.3;
const MAX_TURN_DEGREES = 20;

/**
 * A number beside a park, a campus or one large lot, with no doors for a long way. The street must head straight into the
 * gap, and be numbered across it at the same rate. The far side may be another section: the lower one gives the spot.
 */
export function acrossGap(search: Search): Spot[] {
  const { gazetteer, section, number } = search;
  const { ruler } = gazetteer;
  const doorsOf = ({ doors }: Section): Door[] => doors.filter(({ prefix }) => prefix === number.prefix);
  const lower = doorsOf(section).slice(0, firstDoorFrom(doorsOf(section), number.first));
  const below = lower.at(-1);
  if (!below) return [];
  const own = doorsOf(section).slice(lower.length);
  const others = sectionsOf(section.street, gazetteer)
    .filter(({ town }) => town === section.town)
    .map(doorsOf);
  for (const higher of own.length ? [own] : others) {
    const [above] = higher;
    if (!above || above.first <= number.first) continue;
    const metres = ruler.distance(below.point, above.point);
    const runs = [runFrom(ruler, lower.toReversed()), runFrom(ruler, higher)].filter((run) => run !== undefined);
    if (metres > MAX_GAP_METRES || !runs.some((run) => goesOnAs(ruler, run, [below, above]))) continue;
    const point = between(below.point, above.point, (number.first - below.first) / (above.first - below.first));
    const note = `placed in the long gap between numbers ${below.attributes.number} and ${above.attributes.number}`;
    return [spotFor(search, point, note, PENALTY.acrossGap, below.attributes)];
  }
  return [];
}

/** The first door and the next that is well away from it, the lower number first. */
function runFrom(ruler: Ruler, doors: Door[]): [Door, Door] | undefined {
  const near = doors[0] as Door;
  const far = doors.find(({ point }) => ruler.distance(near.point, point) >= RUN_METRES);
  return far && (far.first < near.first ? [far, near] : [near, far]);
}

function goesOnAs(ruler: Ruler, run: [Door, Door], gap: [Door, Door]): boolean {
  const rateOf = ([a, b]: [Door, Door]): number => ruler.distance(a.point, b.point) / (b.first - a.first);
  const bearingOf = ([a, b]: [Door, Door]): number => ruler.bearing(a.point, b.point);
  const turn = Math.abs(((bearingOf(run) - bearingOf(gap) + 540) % 360) - 180);
  return turn <= MAX_TURN_DEGREES && Math.abs(rateOf(gap) / rateOf(run) - 1) <= MAX_RATE_ERROR;
}
