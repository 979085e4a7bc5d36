import { keyAt, keysIn, startsWithDigit } from "../../address/tokens.ts";
import { PENALTY } from "../score/penalties.ts";
import type { Reading } from "./reading.ts";
import { streetEnds, streetStarts } from "./street-bounds.ts";
import type { Query } from "./tail.ts";

const MAX_JOINERS = 6;

/** `Mill Rd & Elm St`, `Mill Rd / Elm St`, `Mill Rd between Elm St and Oak St`. */
export function crossingReadings(query: Query): Reading[] {
  const { tokens, gazetteer } = query;
  const readings: Reading[] = [];
  for (let at = 1, count = 0; at < tokens.length && count < MAX_JOINERS; at++) {
    const isSlash = /[/\\+]/.test(tokens[at]?.gap ?? "");
    const from = isSlash ? at : gazetteer.vocabulary.phrases.crossings.at(tokens, at)?.to;
    if (!from) continue;
    count++;
    const between = tokens.findLastIndex(({ key }, index) => index < at && gazetteer.vocabulary.words.between.has(key));
    const starts = between > 0 ? streetStarts(query, between) : streetStarts(query, at);
    for (const to of streetEnds(query, from)) {
      for (const start of starts) {
        const first =
          between > 0 ? [keysIn(tokens, start, between), keysIn(tokens, between + 1, at)] : [keysIn(tokens, start, at)];
        const evidence = startsWithDigit(keyAt(tokens, 0)) && start > 0 ? [PASSED_OVER_NUMBER] : [];
        readings.push({
          kind: between > 0 ? "between" : "crossing",
          streets: [...first, keysIn(tokens, from, to)],
          from: start,
          tailAt: to,
          evidence,
        });
      }
    }
  }
  return readings;
}

const PASSED_OVER_NUMBER = {
  note: "the house number is passed over",
  penalty: PENALTY.strayNumber + PENALTY.interpolated,
};
