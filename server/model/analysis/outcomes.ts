/** What a register can say of a listing, in the order in which they are shown. */
export const OUTCOMES = {
  "no-match": "No match found",
  expired: "Expired",
  "number-unknown": "Number unknown",
  "number-elsewhere": "Number belongs elsewhere",
  "cannot-tell": "Cannot tell",
  licensed: "Licensed",
} as const;

export type Outcome = keyof typeof OUTCOMES;

export const OUTCOME_NAMES = Object.keys(OUTCOMES) as [Outcome, ...Outcome[]];
export const VERDICTS = ["open", "confirmed", "dismissed"] as const;
export const MAX_NOTE_LENGTH = 2000;
