import type { TokenRange } from "../../address/tokens.ts";
import { namedLots } from "../lots/named-lots.ts";
import type { Query } from "../read/tail.ts";
import { findStretches } from "../stretches/read-stretches.ts";
import type { Mention } from "./mention.ts";

/** Where prose names the town's lots, and stretches of its streets. */
export function findLotsAndStretches(query: Query): Mention[] {
  const { text, tokens } = query;
  const mentionOf = (type: Mention["type"], { from, to }: TokenRange): Mention => {
    const [start, end] = [tokens[from]?.start ?? 0, tokens[to - 1]?.end ?? 0];
    return { type, text: text.slice(start, end), start, end };
  };
  const lots = namedLots(query);
  const stretches: TokenRange[] = [];
  const readings = findStretches(query);
  for (const [at, { from, to, on, mayBeBuilding }] of readings.entries()) {
    const last = stretches.at(-1);
    // "and from C to D" says nothing without the street before it.
    if (last && on === readings[at - 1]?.on) last.to = to;
    else if (!mayBeBuilding) stretches.push({ from, to });
  }
  return [...lots.map((lot) => mentionOf("lot", lot)), ...stretches.map((stretch) => mentionOf("stretch", stretch))];
}
