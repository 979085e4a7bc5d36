import type { HouseNumber } from "../../address/house-number.ts";
import type { Evidence } from "../../model/town/geocoding.ts";

/** One way to divide a text. The gazetteer decides between them. */
export interface Reading {
  kind: "address" | "block" | "crossing" | "between";
  number?: HouseNumber;
  /** The words of each street. */
  streets: string[][];
  /** The token at which the number or the first street starts. */
  from: number;
  /** The token at which unit, town and postcode start. */
  tailAt: number;
  /** A unit that comes before the street. */
  unit?: string;
  evidence: Evidence[];
}
