import { findLots } from "../address/lot-mentions.ts";
import { mendTyping } from "../address/retype.ts";
import { type Geocoding, MAX_ADDRESS_LENGTH, MAX_ADDRESS_WORDS } from "../model/town/geocoding.ts";
import { type GeocodeOptions, geocodeAddress, queryFor } from "./geocode-address.ts";
import type { Gazetteer } from "./index/gazetteer.ts";
import { unmatched } from "./score/decide.ts";
import { locateListed } from "./several/locate-listed.ts";

/** Finds an address, a crossing, a named place, a lot, a stretch of street or several of them, or says why it cannot. */
export function geocode(gazetteer: Gazetteer, text: string, options: GeocodeOptions = {}): Geocoding {
  if (text.length > MAX_ADDRESS_LENGTH) return unmatched("too-long");
  const query = queryFor(gazetteer, mendTyping(text));
  const { tokens } = query;
  if (tokens.length === 0) return unmatched("no-address");
  if (tokens.length > MAX_ADDRESS_WORDS) return unmatched("too-long");
  if (gazetteer.extent.isEmpty) return unmatched("no-reference");
  const geocoding =
    locateListed(query, (address) => geocodeAddress(queryFor(gazetteer, address), options)) ??
    geocodeAddress(query, options);
  if (geocoding.status !== "unmatched" || gazetteer.lots.all.length) return geocoding;
  const [lot] = findLots({ text: query.text, tokens, vocabulary: gazetteer.vocabulary });
  return lot?.from === 0 && lot.to === tokens.length ? unmatched("no-parcels") : geocoding;
}
