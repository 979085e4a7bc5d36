import { Random } from "../random.ts";
import { BLOCKS, type Block, DOORS, type Door, frontagesOf } from "./doors.ts";
import { beside, contains, PARKS, type PlanPoint, POSTCODE, type Rectangle, STATE, TOWN } from "./plan.ts";

export interface SampleLot {
  map: number;
  lot: number;
  outline: Rectangle;
  /** None on a vacant lot or a park. */
  door?: Door;
  isPark?: boolean;
}

export interface SampleOwner {
  name: string;
  address: string;
  town: string;
  state: string;
  postcode: string;
}

const KERB_METRES = 7;
/** A corner lot is a square of this size, and the lots of the streets that run north fit between two. */
const CORNER_METRES = 32;
const DEPTH_METRES = 60;
const SHEET_METRES: PlanPoint = [390, 360];
const SHEETS_ACROSS = 6;

const STEMS =
  "Alder Aspen Birch Bramble Cedar Clover Fern Flint Granite Hazel Heron Juniper Kestrel Laurel Linden Marsh Osprey Plover Rowan Sorrel Sumac Tamarack Thistle Wren".split(
    " ",
  );
const LANDS = "Bank Brook Corner Dale Field Gate Hill Hollow Knoll Ledge Ridge Run".split(" ");
const KINDS = ["Realty Trust", "Family Trust", "Nominee Trust", "Holdings LLC"];
const LANDLORDS = ["Heron Properties LLC", "Riverbend Trust", "Anvil Homes Inc"];
const LET_SHARE = 0.2;
/** An assessor's table lags the plans. */
const ONE_UNLISTED_IN = 60;

const counts = new Map<number, number>();

export const LOTS: SampleLot[] = [
  ...BLOCKS.flatMap(lotsOf),
  ...Object.values(PARKS).map(([west, south, east, north]) => ({
    outline: [west + KERB_METRES, south + KERB_METRES, east - KERB_METRES, north - KERB_METRES] as Rectangle,
    isPark: true,
  })),
].map((lot) => {
  const [column, row] = [0, 1].map(
    (axis) => Math.floor((lot.outline[axis] as number) / (SHEET_METRES[axis] as number)) + 3,
  ) as PlanPoint;
  const map = row * SHEETS_ACROSS + column;
  counts.set(map, (counts.get(map) ?? 0) + 1);
  return { ...lot, map, lot: counts.get(map) as number };
});

/** Trusts and firms own everything, so that nobody's name is in the sample. */
export function ownerOf({ map, lot, door, isPark }: SampleLot): SampleOwner | undefined {
  const random = new Random(`owner ${map} ${lot}`);
  const here = { town: TOWN.name, state: STATE, postcode: POSTCODE };
  if (isPark) return { name: `Town of ${TOWN.name}`, address: "PO Box 12", ...here };
  if (random.chance(1 / ONE_UNLISTED_IN)) return undefined;
  if (!door || random.chance(LET_SHARE)) {
    const name = random.pick(LANDLORDS);
    return { name, address: `PO Box ${100 + LANDLORDS.indexOf(name)}`, ...here };
  }
  const name = `${random.pick(STEMS)} ${random.pick(LANDS)} ${random.pick(KINDS)}`;
  return { name, address: `${door.number} ${door.street.name}`, ...here };
}

function lotsOf(block: Block): Omit<SampleLot, "map" | "lot">[] {
  const { street, from, to } = block;
  const frontages = frontagesOf(block);
  const isEast = street.runs === "east";
  const bounds = frontages.slice(1).map((along, at) => (along + (frontages[at] as number)) / 2);
  const edges = isEast
    ? [from + KERB_METRES, from + CORNER_METRES, ...bounds.slice(1, -1), to - CORNER_METRES, to - KERB_METRES]
    : [from + CORNER_METRES, ...bounds, to - CORNER_METRES];
  return [1, -1].flatMap((side) =>
    frontages.flatMap((along, at) => {
      if (Object.values(PARKS).some((park) => contains(park, beside(street, along, side * CORNER_METRES)))) return [];
      const depth = isEast && at > 0 && at < frontages.length - 1 ? DEPTH_METRES : CORNER_METRES;
      const [[x0, y0], [x1, y1]] = [
        beside(street, edges[at] as number, side * KERB_METRES),
        beside(street, edges[at + 1] as number, side * depth),
      ];
      const outline: Rectangle = [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)];
      return {
        outline,
        door: DOORS.find((door) => door.street === street && door.along === along && door.side === side),
      };
    }),
  );
}
