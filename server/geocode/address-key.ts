import { parseAddress } from "../address/parse-address.ts";
import { canonicalWords, readStreetName, streetKey } from "../address/street-name.ts";
import { tokenise, wordsOf } from "../address/tokens.ts";
import { MAX_FIELD_LENGTH } from "../model/town/geocoding.ts";
import type { Gazetteer } from "./index/gazetteer.ts";
import { queryOf } from "./read/tail.ts";
import { piecesOf } from "./several/locate-listed.ts";

/** What an address has in common with its other spellings, whether or not the reference knows it. */
export interface AddressKey {
  /** Equal for one address however it is abbreviated, with any unit, and with or without the town's own name. */
  key: string;
  /** The key's street and number alone, as a door of the reference would have them in its place id. */
  line: string;
  unit?: string;
}

export function addressKeyOf(gazetteer: Gazetteer, text: string): AddressKey {
  const { vocabulary, whereabouts, town } = gazetteer;
  const spelt = (part = ""): string => canonicalWords(wordsOf(part.slice(0, MAX_FIELD_LENGTH)), vocabulary).join("-");
  const street = (name = ""): string => streetKey(readStreetName(wordsOf(name), vocabulary));
  const parts = text.includes(";") ? {} : parseAddress(text, town);
  if (!parts.street) return { key: spelt(text), line: spelt(text) };

  const streets = [parts.street, parts.crossStreet].flatMap((name) => (name ? street(name) : [])).sort();
  // With no number, the venue is what tells one listing on the street from another.
  const within = parts.houseNumber
    ? wordsOf(parts.houseNumber.replace(",", "")).join("_")
    : spelt(`${parts.block ?? ""} ${parts.place ?? ""}`);
  const line = [streets.join("&"), within].filter(Boolean).join(":");
  // A decision on one door or street says nothing of a list that it opens, or of a stretch of it.
  if (piecesOf(queryOf(gazetteer, text.slice(0, MAX_FIELD_LENGTH))).length) return { key: spelt(text), line };
  const state = vocabulary.regions.get(wordsOf(parts.state ?? ""));
  // A decision on 5 Main St, Northby says nothing of a 5 Main St that may be in any of a county's towns.
  const isOneOfSeveral = gazetteer.towns.areSeveral && !gazetteer.localities.townProper.isEmpty;
  const tail = [
    ...[parts.district, parts.city].filter((name) => name && !(namesTown(gazetteer, name) && !isOneOfSeveral)),
    whereabouts.isOwnRegion(state) ? undefined : state,
    parts.postcode,
  ];
  return { key: [line, ...tail.filter(Boolean).map(spelt)].join(" "), line, unit: parts.unit };
}

function namesTown({ localities }: Gazetteer, name: string): boolean {
  const tokens = tokenise(name);
  const found = localities.at(tokens, 0, tokens.length);
  return found?.value === "town" && found.to === tokens.length;
}
