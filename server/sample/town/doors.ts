import { Random } from "../random.ts";
import { beside, contains, DOWNTOWN, PARKS, type PlannedStreet, type PlanPoint, STREETS } from "./plan.ts";

/** A street between two crossings. Its numbers are `hundred` and up, odd on the left. */
export interface Block {
  street: PlannedStreet;
  from: number;
  to: number;
  hundred: number;
}

export interface Door {
  number: number;
  street: PlannedStreet;
  along: number;
  /** 1 on the left, -1 on the right. */
  side: number;
  point: PlanPoint;
  downtown: boolean;
}

export const SETBACK_METRES = 19;
const LOT_METRES = 23;
// Corner lots face the streets that run east.
const CORNER_METRES = { east: 20, north: 44 };
const VACANT_SHARE = 0.06;

export const BLOCKS: Block[] = STREETS.flatMap((street) => {
  const crossings = STREETS.filter(
    (other) => other.runs !== street.runs && isBetween(street.at, other) && isBetween(other.at, street),
  ).map((other) => other.at);
  return crossings
    .slice(1)
    .map((to, index) => ({ street, from: crossings[index] as number, to, hundred: index * 100 }));
});

export const DOORS: Door[] = BLOCKS.flatMap(doorsOf);

/** How far along its street the middle of each of a block's lots is. */
export function frontagesOf({ street, from, to }: Block): number[] {
  const [first, last] = [from + CORNER_METRES[street.runs], to - CORNER_METRES[street.runs]];
  const gaps = Math.max(Math.round((last - first) / LOT_METRES), 1);
  return Array.from({ length: gaps + 1 }, (_, lot) => first + ((last - first) * lot) / gaps);
}

function doorsOf(block: Block): Door[] {
  const { street, from, to, hundred } = block;
  const random = new Random(`${street.name} ${hundred}`);
  const lots = frontagesOf(block);
  return [1, -1].flatMap((side) =>
    lots.flatMap((along) => {
      const point = beside(street, along, side * SETBACK_METRES);
      if (random.chance(VACANT_SHARE) || Object.values(PARKS).some((park) => contains(park, point))) return [];
      const number = hundred + 2 * Math.round(((along - from) / (to - from)) * 48) + (side > 0 ? 1 : 0);
      return [{ number, street, along, side, point, downtown: contains(DOWNTOWN, point) }];
    }),
  );
}

function isBetween(position: number, street: PlannedStreet): boolean {
  return position >= street.from && position <= street.to;
}
