import { endOfDistance, startOfOffset } from "../../address/distances.ts";
import { endOfBox, endOfUnit } from "../../address/postal-parts.ts";
import { continues, keyAt, startOfPart, type TokenRange, textOf } from "../../address/tokens.ts";
import type { Evidence } from "../../model/town/geocoding.ts";
import { PENALTY, VETO } from "../score/penalties.ts";
import type { Query } from "./tail.ts";

/** Accounts for the words before an address, and for a distance after it. Its town and unit are the tail's. */
export function weighWordsAround(query: Query, address: TokenRange): Evidence[] {
  const { text, tokens } = query;
  const away = leadsAway(query, address.from) ?? goesOnFrom(query, address.to);
  if (away) return [{ note: `"${textOf(text, tokens, away.from, away.to)}" points to another place`, penalty: VETO }];
  if (isUnderstood(query, address.from)) return [];
  return [{ note: `"${textOf(text, tokens, 0, address.from)}" is passed over`, penalty: PENALTY.strayWords }];
}

/** The words before a token, if they make a mere landmark of it: `half a mile north of the church, 12 Mill Rd`. */
function leadsAway({ tokens, gazetteer: { vocabulary } }: Query, start: number): TokenRange | undefined {
  const hasDistance = tokens.some(
    (_, at) => at < start && (endOfDistance(tokens, at, vocabulary) ?? Infinity) <= start,
  );
  return hasDistance || startOfOffset(tokens, start, vocabulary) !== undefined ? { from: 0, to: start } : undefined;
}

/** `12 Mill Rd, half a mile north`. With a landmark of its own, `a mile north of the bridge`, it is only a remark. */
function goesOnFrom({ tokens, gazetteer: { vocabulary } }: Query, end: number): TokenRange | undefined {
  for (let at = end; at < tokens.length; at++) {
    const to = endOfDistance(tokens, at, vocabulary);
    if (to && !continues(tokens, to)) return { from: Math.max(end, startOfPart(tokens, at)), to };
  }
  return undefined;
}

/** Whether the words before a token are all units, boxes and fillers. */
function isUnderstood({ tokens, gazetteer: { vocabulary } }: Query, start: number): boolean {
  let at: number | undefined = 0;
  while (at !== undefined && at < start) {
    const word = keyAt(tokens, at);
    at =
      endOfUnit(tokens, at, vocabulary) ??
      endOfBox(tokens, at, vocabulary) ??
      vocabulary.phrases.fillers.at(tokens, at)?.to ??
      (vocabulary.words.placeholders.has(word) || vocabulary.words.numberMarks.has(word) ? at + 1 : undefined);
  }
  return at !== undefined;
}
