import type { TokenRange } from "../../address/tokens.ts";

/** The words of each name that is given, as in `Market/Portola`. */
export type Names = string[][];

/** Where a text says that a stretch starts or stops. */
export type End = { written: string } & (
  | { kind: "streets"; names: Names }
  | { kind: "place"; name: string[] }
  | { kind: "number"; value: number }
  | { kind: "dead-end" | "town-limit" | "unknown" }
);

export interface StretchReading extends TokenRange {
  on: Names;
  ends: [End, End];
  /** The house numbers that it is also said to have. They choose between lines that fit its ends alike. */
  numbers?: [End, End];
  /** The side of a divided road: `north`, `west`. */
  side?: string;
  /** Set where it may as well be one building's numbers, and is a stretch only if it is long. */
  mayBeBuilding?: boolean;
}
