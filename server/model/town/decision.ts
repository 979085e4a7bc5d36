import { z } from "zod";
import type { DataRecord } from "../record.ts";
import type { Geocoding, Location } from "./geocoding.ts";
import { MAX_ADDRESS_LENGTH } from "./geocoding.ts";
import { ALIAS_KINDS } from "./town.ts";

const text = z.string().trim().min(1).max(MAX_ADDRESS_LENGTH);
const point = { lon: z.number().min(-180).max(180), lat: z.number().min(-90).max(90) };
const location = z.object({
  ...point,
  precision: text,
  address: text,
  placeId: text.optional(),
  parcel: text.optional(),
});

export const choiceSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("candidate"), location }),
  z.object({ kind: z.literal("text"), text }),
  z.object({ kind: z.literal("pin"), ...point }),
  z.object({ kind: z.literal("alias"), of: z.enum(ALIAS_KINDS), alias: text, means: text.optional() }),
  z.object({ kind: z.literal("outside") }),
]);

export type Choice = z.output<typeof choiceSchema>;
export type AliasChoice = Extract<Choice, { kind: "alias" }>;

/** A person's word on where an address is. */
export interface Decision {
  id: number;
  /** As the listing wrote it. */
  address: string;
  choice: Choice;
  decidedBy: string;
  decidedAt: Date;
  undoneBy: string | null;
  undoneAt: Date | null;
  revision: number;
}

/** What a person might mean, where the geocoder would not say. None of it may become a pin unasked. */
export interface Guesses {
  candidates: Location[];
  /** Where to start looking, when only the street or the postcode is known. */
  near?: Location;
  alias: AliasChoice;
}

export interface ListingAt {
  id: string;
  layer: string;
  query: string;
  record: DataRecord;
  geocoding: Geocoding;
  url: string;
}
