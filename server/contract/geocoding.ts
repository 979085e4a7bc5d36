import type { Geocoding, Location, Result, Shape } from "../model/town/geocoding.ts";

/** GeocodeJSON 0.1: https://github.com/geocoders/geocodejson-spec. A verdict, where there is one, joins `geocoding`. */
export interface GeocodeJson {
  type: "FeatureCollection";
  geocoding: { version: string; query: string } & Partial<
    Pick<Geocoding, "status" | "reason" | "score" | "evidence" | "unit"> & {
      /** For a match: its lot or its line, and the further properties that the text lists. */
      shape: Shape;
      others: Location[];
    }
  >;
  features: {
    type: "Feature";
    geometry: { type: "Point"; coordinates: number[] };
    properties: { geocoding: { type: string; label: string; precision: string; placeId?: string; parcel?: string } };
  }[];
}

/** How many rows ended with each reason, by status. */
export type TableCounts = Record<string, Record<string, number>>;

export interface TablePreview {
  columns: string[];
  addressColumns: string[];
  rows: { input: Record<string, string>; result: Result }[];
  /** The sheets that were read, where the file has several. */
  tables: string[];
  /** What was left out of the file, and what else to know, in sentences. */
  account: string[];
  /** Why there are no rows: usually, that no column looks like an address. */
  problem?: string;
}
