import type { TokenRange } from "./tokens.ts";

/** The parts of an address, each as it was typed. A part that the text lacks is left out. */
export interface ParsedAddress {
  /** A building, firm or venue that is named before the address. */
  place?: string;
  houseNumber?: string;
  /** Stands for `houseNumber` in `100 block of Mill Rd`. */
  block?: string;
  street?: string;
  /** The second street of a crossing. */
  crossStreet?: string;
  unit?: string;
  poBox?: string;
  district?: string;
  city?: string;
  state?: string;
  postcode?: string;
  country?: string;
}

export type Parts = Partial<Record<keyof ParsedAddress, TokenRange>>;
