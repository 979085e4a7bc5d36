import { loadLibpostal } from "../address/libpostal.ts";
import type { ParsedAddress } from "../address/parts.ts";
import { splitRunTogether } from "../address/retype.ts";
import { flatMap } from "../lib/collections.ts";
import type { Geocoding } from "../model/town/geocoding.ts";
import type { Gazetteer } from "./index/gazetteer.ts";
import { type Candidate, candidatesFor } from "./locate/candidates.ts";
import { placeCandidates, streetCandidates } from "./locate/unnumbered.ts";
import type { Reading } from "./read/reading.ts";
import { readingsOf } from "./read/readings.ts";
import { type Query, queryOf } from "./read/tail.ts";
import { decide } from "./score/decide.ts";
import { explainNotFound, hasBox, namesTwoStreets } from "./score/not-found.ts";
import { MIN_SCORE, PENALTY, VETO } from "./score/penalties.ts";

/** No misspelt name could come close to a candidate this good. */
const SURE_SCORE = 0.88;

export interface GeocodeOptions {
  /** Another parser, whose reading competes with the built-in ones. By default, the town's. */
  parse?: (text: string) => ParsedAddress;
}

/** Finds one address, crossing or named place in the town, or says why it cannot. */
export function geocodeAddress(query: Query, options: GeocodeOptions): Geocoding {
  const { gazetteer, text } = query;
  const readings = readingsOf(query);
  const onStreets = searchStreets(query, readings);
  if (bestScore(onStreets) < 1) onStreets.push(...searchRespaced(query));
  const { parse = gazetteer.town.parser === "libpostal" ? loadLibpostal() : undefined } = options;
  if (parse && bestScore(onStreets) < 1) onStreets.push(...searchParsed(gazetteer, parse(text), onStreets));
  if (bestScore(onStreets) >= MIN_SCORE) return decide(gazetteer, onStreets, "unknown-number");
  if (onStreets.length === 0 && hasBox(query)) return explainNotFound(query, readings);
  const isCrossing = namesTwoStreets(gazetteer, readings);
  const places = placeCandidates(query).filter((place) =>
    isCrossing ? place.score === 1 : agreesWithStreet(query, place, readings, onStreets),
  );
  if (onStreets.length || places.length) return decide(gazetteer, [...onStreets, ...places], "unknown-number");
  const streets = readings.some(({ number }) => !number) ? [] : streetCandidates(query);
  return streets.length ? decide(gazetteer, streets, "no-number") : explainNotFound(query, readings);
}

/** An alias that is the whole text stands for an address. */
export function queryFor(gazetteer: Gazetteer, text: string): Query {
  const query = queryOf(gazetteer, text);
  const { addressAliases } = gazetteer;
  const meant = addressAliases.size ? addressAliases.get(query.tokens.map(({ key }) => key).join(" ")) : undefined;
  return meant ? queryOf(gazetteer, meant) : query;
}

/** Most addresses are spelt right, and need no search for typos. */
function searchStreets(query: Query, readings: Reading[]): Candidate[] {
  const search = (forgiving: boolean): Candidate[] =>
    flatMap(readings, (reading) => candidatesFor(query, reading, forgiving));
  const exact = search(false);
  return bestScore(exact) >= SURE_SCORE ? exact : search(true);
}

/** Another parser may not overrule the finding that the address is in another town, or only a landmark. */
function searchParsed(gazetteer: Gazetteer, parts: ParsedAddress, own: Candidate[]): Candidate[] {
  const { houseNumber, street, unit, district, city, state, postcode } = parts;
  const isRuledOut = own.length > 0 && own.every(({ evidence }) => evidence.some(({ penalty }) => penalty >= VETO));
  if (!houseNumber || !street || isRuledOut) return [];
  const line = gazetteer.vocabulary.numberFirst ? `${houseNumber} ${street}` : `${street}, ${houseNumber}`;
  return searchReworded(
    gazetteer,
    [line, unit, district, city, state, postcode].filter(Boolean).join(", "),
    "another parser",
  );
}

/** Where houses are numbered as 41-07, a space may stand for the hyphen. */
function searchRespaced({ gazetteer, text }: Query): Candidate[] {
  const split = splitRunTogether(text);
  const respaced = gazetteer.hasCompoundNumbers ? split.replace(/^(\d{1,3}) (\d\d )/, "$1-$2") : split;
  return respaced === text ? [] : searchReworded(gazetteer, respaced, "other spacing");
}

function searchReworded(gazetteer: Gazetteer, text: string, source: string): Candidate[] {
  const query = queryFor(gazetteer, text);
  const doubt = { note: `${source} gives "${query.text}"`, penalty: PENALTY.reworded };
  return searchStreets(
    query,
    readingsOf(query).map((reading) => ({ ...reading, evidence: [doubt, ...reading.evidence] })),
  );
}

/** "City Library, 9 Unknown Rd" may be another branch, so a place with an address must lie on that address's street. */
function agreesWithStreet(
  { gazetteer, tokens }: Query,
  place: Candidate,
  readings: Reading[],
  onStreets: Candidate[],
): boolean {
  const { sureTypes } = gazetteer.vocabulary;
  const addresses = readings.filter(({ number, streets }) => number && streets[0]?.some((key) => sureTypes.has(key)));
  if (addresses.length === 0 || (place.spot.penalty === 0 && /^\d/.test(tokens[0]?.key ?? ""))) return true;
  const own = place.spot.attributes?.street;
  return own !== undefined && onStreets.some(({ spot }) => spot.address === gazetteer.streets.labelled(own)?.label);
}

function bestScore(candidates: Candidate[]): number {
  let best = 0;
  for (const { score } of candidates) best = Math.max(best, score);
  return best;
}
