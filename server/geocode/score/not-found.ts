import { endOfBox } from "../../address/postal-parts.ts";
import { endOfPart, startsWithDigit } from "../../address/tokens.ts";
import type { Geocoding } from "../../model/town/geocoding.ts";
import type { Reason } from "../../model/town/reasons.ts";
import type { Area } from "../index/areas.ts";
import type { Gazetteer } from "../index/gazetteer.ts";
import type { Reading } from "../read/reading.ts";
import { type Query, readTail } from "../read/tail.ts";
import { locationAt, unmatched } from "./decide.ts";
import { whyOutside } from "./weigh-tail.ts";

const AREA_SCORE = 0.3;
const LINK_OR_EMAIL = /^(https?:\/\/|www\.|[^\s@]+@[\w-]+\.)\S+$/i;
const PHONE = /^\+?[\d\s().-]{10,20}$/;

/** Says why a query led to no street or place, or gives the area that is all it names. */
export function explainNotFound(query: Query, readings: Reading[]): Geocoding {
  const { gazetteer, tokens, text } = query;
  const whole = readTail(query, 0);
  const isOnlyTail = !whole.elsewhere && !whole.ignored && !whole.hasBox;
  const postcode = isOnlyTail && gazetteer.localities.postcodes.get(whole.postcode ?? "");
  if (postcode) return approximately(postcode, "postcode", "postcode-only");
  const exchange = PHONE.test(text.trim()) && gazetteer.localities.phoneArea(text);
  if (exchange) return approximately(exchange, "phone-area", "phone-only");
  if (hasBox(query)) return unmatched("po-box");
  const isStreet = tokens.some(({ key }) => startsWithDigit(key) || gazetteer.vocabulary.sureTypes.has(key));
  if (saysNowhere(query, readings)) return unmatched("no-address");
  const rest = readTail(query, readings[0]?.tailAt ?? (isOnlyTail ? 0 : endOfPart(tokens, 0)));
  // After words that are no address, only a capital or a state shows that more words are a town.
  const mayBeTown = isStreet || rest.region || /^\p{Lu}/u.test(rest.elsewhere ?? "");
  const outside = whyOutside(gazetteer, mayBeTown ? rest : { ...rest, elsewhere: undefined });
  if (outside) return unmatched("outside-town", [{ note: outside, penalty: 1 }]);
  if (isOnlyTail) return unmatched("no-address");
  if (namesTwoStreets(gazetteer, readings)) return unmatched("no-crossing");
  return unmatched(isStreet ? "unknown-street" : "unknown-place");
}

/** `Online, by video call`, `TBD`, a link: what people write where an address would go. */
function saysNowhere({ gazetteer: { vocabulary }, tokens, text }: Query, readings: Reading[]): boolean {
  const { sureTypes, words } = vocabulary;
  if (LINK_OR_EMAIL.test(text.trim()) || words.nowhere.has(tokens.map(({ key }) => key).join(""))) return true;
  const hasStreet = readings.some(({ streets }) => streets[0]?.some((key) => sureTypes.has(key)));
  return !hasStreet && tokens.some(({ key }) => words.nowhere.has(key));
}

export function hasBox({ gazetteer, tokens }: Query): boolean {
  return tokens.some((_, at) => endOfBox(tokens, at, gazetteer.vocabulary));
}

export function namesTwoStreets({ streets }: Gazetteer, readings: Reading[]): boolean {
  return readings.some(
    (reading) => !reading.number && reading.streets.every((keys) => streets.find(keys, true).length),
  );
}

function approximately(area: Area, precision: string, reason: Reason): Geocoding {
  const evidence = [{ note: `all that is known is the area of ${area.label}`, penalty: 1 - AREA_SCORE }];
  return {
    status: "approximate",
    location: locationAt(area.middle, precision, area.label),
    score: AREA_SCORE,
    reason,
    evidence,
  };
}
