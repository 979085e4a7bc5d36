import CheapRuler from "cheap-ruler";
import type { Town } from "../../model/town/reference.ts";

/** Metres east and north of the town's centre, on the surveyor's plan where every street is straight. */
export type PlanPoint = [x: number, y: number];

export interface PlannedStreet {
  name: string;
  runs: "east" | "north";
  /** Its y if it runs east, and its x if north. */
  at: number;
  from: number;
  to: number;
  main?: boolean;
}

export type Rectangle = [west: number, south: number, east: number, north: number];

export const TOWN: Town = { name: "Larkfield", country: "US" };
export const STATE = "MA";
export const POSTCODE = "01399";

// In a reservoir, so that the town is invented without hiding a real one.
const CENTRE: [number, number] = [-72.3, 42.4];
const STEP_METRES = 25;
const TURN_RADIANS = 0.2;
const ruler = new CheapRuler(CENTRE[1], "meters");

export const STREETS: PlannedStreet[] = [
  { name: "River Road", runs: "east", at: -480, from: -760, to: 780, main: true },
  { name: "Canal Street", runs: "east", at: -360, from: -570, to: 590 },
  { name: "Foundry Street", runs: "east", at: -240, from: -760, to: 590 },
  { name: "Market Street", runs: "east", at: -120, from: -760, to: 780 },
  { name: "Main Street", runs: "east", at: 0, from: -760, to: 780, main: true },
  { name: "Church Street", runs: "east", at: 130, from: -760, to: 780 },
  { name: "School Street", runs: "east", at: 250, from: -570, to: 780 },
  { name: "Orchard Lane", runs: "east", at: 370, from: -570, to: 400 },
  { name: "Highland Avenue", runs: "east", at: 490, from: -380, to: 590 },
  { name: "Quarry Road", runs: "north", at: -760, from: -480, to: 130 },
  { name: "Willow Avenue", runs: "north", at: -570, from: -480, to: 370 },
  { name: "Chestnut Street", runs: "north", at: -380, from: -480, to: 490 },
  { name: "Elm Street", runs: "north", at: -190, from: -480, to: 490 },
  { name: "Bridge Street", runs: "north", at: 0, from: -480, to: 490, main: true },
  { name: "Maple Avenue", runs: "north", at: 200, from: -480, to: 490 },
  { name: "Mount Pleasant Street", runs: "north", at: 400, from: -480, to: 490 },
  { name: "Juniper Drive", runs: "north", at: 590, from: -480, to: 490 },
  { name: "Meadow Way", runs: "north", at: 780, from: -480, to: 250 },
];

export const LIMIT: Rectangle = [-860, -530, 880, 590];
export const DOWNTOWN: Rectangle = [-400, -150, 420, 60];
export const RIVER_Y = -570;

export const NEIGHBOURHOODS: Record<string, Rectangle> = {
  "Quarry Hill": [-860, -240, -380, 590],
  "Town Center": [-380, -240, 400, 130],
  "The Orchards": [-380, 130, 400, 590],
  "East Meadows": [400, -240, 880, 590],
  Millside: [-860, -530, 880, -240],
};

export const WARDS: Record<string, Rectangle> = {
  1: [-860, 65, -290, 590],
  2: [-290, 65, 300, 590],
  3: [300, 65, 880, 590],
  4: [-860, -530, -290, 65],
  5: [-290, -530, 300, 65],
  6: [300, -530, 880, 65],
};

export const PARKS: Record<string, Rectangle> = {
  "Larkfield Common": [0, 0, 200, 130],
  "Foundry Field": [-570, -360, -380, -240],
  "Juniper Park": [400, 250, 590, 490],
};

/** Where a point of the plan lies on the ground, in metres, once the streets have bent with the land. */
export function onGround([x, y]: PlanPoint): [east: number, north: number] {
  const bentX = x + 30 * Math.sin(y / 330 + 0.6) + 12 * Math.sin((x + y) / 410);
  const bentY = y + 42 * Math.sin(x / 420 - 0.4) - (y / 26) * Math.cos(x / 300);
  const [cos, sin] = [Math.cos(TURN_RADIANS), Math.sin(TURN_RADIANS)];
  return [bentX * cos - bentY * sin, bentX * sin + bentY * cos];
}

export function toLonLat(point: PlanPoint): [lon: number, lat: number] {
  const [lon, lat] = ruler.offset(CENTRE, ...onGround(point));
  return [Number(lon.toFixed(7)), Number(lat.toFixed(7))];
}

/** Metres on the ground from the centre. */
export function fromLonLat([lon, lat]: [number, number]): [east: number, north: number] {
  return [(lon - CENTRE[0]) * ruler.kx, (lat - CENTRE[1]) * ruler.ky];
}

/** The point `along` a street and `aside` metres to its left. */
export function beside(street: PlannedStreet, along: number, aside = 0): PlanPoint {
  return street.runs === "east" ? [along, street.at + aside] : [street.at - aside, along];
}

/** A straight line of the plan, in steps short enough to bend smoothly. */
export function line(from: PlanPoint, to: PlanPoint): PlanPoint[] {
  const steps = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / STEP_METRES);
  return Array.from({ length: steps + 1 }, (_, step) => [
    from[0] + ((to[0] - from[0]) * step) / steps,
    from[1] + ((to[1] - from[1]) * step) / steps,
  ]);
}

/** A closed ring, anticlockwise. */
export function ring([west, south, east, north]: Rectangle): PlanPoint[] {
  return [
    ...line([west, south], [east, south]),
    ...line([east, south], [east, north]).slice(1),
    ...line([east, north], [west, north]).slice(1),
    ...line([west, north], [west, south]).slice(1),
  ];
}

export function contains([west, south, east, north]: Rectangle, [x, y]: PlanPoint): boolean {
  return x >= west && x <= east && y >= south && y <= north;
}
