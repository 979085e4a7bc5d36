import { distance } from "fastest-levenshtein";
import { parseAddress } from "../address/parse-address.ts";
import { readStreetName } from "../address/street-name.ts";
import { wordsOf } from "../address/tokens.ts";
import type { AliasChoice, Guesses } from "../model/town/decision.ts";
import { type Geocoding, type Location, MAX_ADDRESS_LENGTH } from "../model/town/geocoding.ts";
import { geocode } from "./geocode.ts";
import type { Gazetteer } from "./index/gazetteer.ts";
import { suggest } from "./suggest.ts";

const MAX_CANDIDATES = 6;
const STREETS_TRIED = 8;
const MIN_LIKENESS = 0.55;

export function guessesFor(gazetteer: Gazetteer, text: string, geocoding: Geocoding): Guesses {
  const { houseNumber, street, place, city } = parseAddress(text, gazetteer.town);
  const streets = street ? similarStreets(gazetteer, street) : [];
  const lines = streets.map((name) =>
    gazetteer.vocabulary.numberFirst ? `${houseNumber} ${name}` : `${name}, ${houseNumber}`,
  );
  const completions = text.length > MAX_ADDRESS_LENGTH ? [] : suggest(gazetteer, place ?? text, MAX_CANDIDATES);
  const all = [
    ...locationsOf(geocoding),
    ...(houseNumber ? lines.flatMap((line) => locationsOf(geocode(gazetteer, line))) : []),
    ...completions.filter(({ precision }) => precision !== "street"),
  ];
  const candidates = [...new Map(all.map((location) => [`${location.lon} ${location.lat}`, location])).values()];
  const near = geocoding.status === "approximate" ? geocoding.location : undefined;
  const alias: AliasChoice =
    geocoding.reason === "outside-town" && city
      ? { kind: "alias", of: "town", alias: city }
      : houseNumber && street
        ? { kind: "alias", of: "street", alias: street, means: streets[0] }
        : { kind: "alias", of: "place", alias: text };
  return { candidates: candidates.slice(0, Math.max(MAX_CANDIDATES, locationsOf(geocoding).length)), near, alias };
}

function locationsOf(geocoding: Geocoding): Location[] {
  if (geocoding.status === "ambiguous") return geocoding.rivals.filter(({ precision }) => precision !== "street");
  return geocoding.status === "matched" ? [geocoding.location] : [];
}

function similarStreets({ streets, vocabulary }: Gazetteer, name: string): string[] {
  const typed = readStreetName(wordsOf(name), vocabulary).words.join("");
  return streets.all
    .map(({ label, name }) => {
      const known = name.words.join("");
      return { label, likeness: 1 - distance(typed, known) / Math.max(typed.length, known.length) };
    })
    .filter(({ likeness }) => likeness >= MIN_LIKENESS)
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, STREETS_TRIED)
    .map(({ label }) => label);
}
