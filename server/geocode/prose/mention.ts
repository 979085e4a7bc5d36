import type { Geocoding } from "../../model/town/geocoding.ts";

export interface Mention {
  type: "address" | "intersection" | "postcode" | "phone" | "place" | "lot" | "stretch";
  text: string;
  /** In UTF-16 units. */
  start: number;
  /** Exclusive. */
  end: number;
  /** With a gazetteer: what was looked up, which takes in any town and postcode that follow, and the result. */
  query?: string;
  /** Where what was looked up ends in the text. */
  queryEnd?: number;
  geocoding?: Geocoding;
}
