import { UsageError } from "../errors.ts";

export interface Distance {
  metres: number;
  /** In the unit in which it was given: `300 ft`. */
  label: string;
}

const MAX_NEAR_METRES = 20_000;
export const METRES_PER = { ft: 0.3048, m: 1 } as const;
export type Unit = keyof typeof METRES_PER;

/** In which a town's people give short distances. */
export function unitOf(country: string | undefined): Unit {
  return country === "US" ? "ft" : "m";
}

export function defaultNearDistance(country: string | undefined): string {
  return unitOf(country) === "ft" ? "500 ft" : "150 m";
}

const UNITS: [label: string, metres: number, spellings: RegExp][] = [
  ["ft", METRES_PER.ft, /^(ft|feet|foot|'|′)$/],
  ["yd", 0.9144, /^(yds?|yards?)$/],
  ["mi", 1609.344, /^(mi|miles?)$/],
  ["m", 1, /^(m|met(er|re|ro)s?)$/],
  ["km", 1000, /^(km|kilomet(er|re)s?)$/],
];

export function readNearDistance(text: string): Distance {
  const distance = readDistance(text);
  if (distance.metres <= MAX_NEAR_METRES) return distance;
  throw new UsageError(`Near means ${MAX_NEAR_METRES / 1000} km (12 mi) at most, and ${distance.label} is more.`);
}

/** Reads `300ft`, `1,000 feet` or `0.5 km`. A number with no unit could be any of them, and is refused. */
export function readDistance(text: string): Distance {
  const [, digits = "", unit = ""] =
    /^(\d{1,3}(?:,\d{3})+|\d*\.?\d+) ?(\S+?)\.?$/.exec(text.trim().toLowerCase()) ?? [];
  const [label, metres] = UNITS.find(([, , spellings]) => spellings.test(unit)) ?? [];
  if (!label || !metres)
    throw new UsageError(`"${text}" is not a distance. Give a number and its unit, such as 300ft or 100m.`);
  const value = Number(digits.replaceAll(",", ""));
  return { metres: value * metres, label: `${value.toLocaleString("en", { maximumFractionDigits: 6 })} ${label}` };
}
