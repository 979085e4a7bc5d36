import { z } from "zod";
import type { Listing } from "./listing.ts";
import type { Outcome, VERDICTS } from "./outcomes.ts";

const column = z.string().optional();

/** Which field holds what. One that is left out is worked out from the fields' names, and an empty one is not used. */
export const comparisonColumns = z.strictObject({
  listingLicence: column,
  listingName: column,
  listingUnit: column,
  licence: column,
  tradeName: column,
  legalName: column,
  unit: column,
  expires: column,
  status: column,
  inForce: z.array(z.string()).max(100).optional().describe("The statuses that mean a licence is in force"),
});

export type ComparisonColumns = z.output<typeof comparisonColumns>;
export type ColumnMeaning = Exclude<keyof ComparisonColumns, "inForce">;

/** What a person made of a finding. */
export interface Ruling {
  featureId: string;
  /** The address, unit and name, by which a repost under a new id is known. */
  subject: string | null;
  verdict: (typeof VERDICTS)[number];
  /** The outcome that the person saw. */
  outcome: Outcome;
  /** A digest of what that rested on. Those of release 0.1.0 have none. */
  grounds: string | null;
  note: string;
  reviewer: string;
  reviewedAt: string;
  /** For a confirmation, the listing as it then stood. Its page stays saved. */
  listing: Listing | null;
}

/** Two layers' names. */
export interface Pairing {
  listings: string;
  register: string;
}

export interface SavedComparison extends Pairing {
  columns: ComparisonColumns;
}
