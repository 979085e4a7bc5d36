import { readHouseNumber } from "../address/house-number.ts";
import { canonicalWords } from "../address/street-name.ts";
import { keysIn, startsWithDigit, tokenise, wordsOf } from "../address/tokens.ts";
import { groupBy } from "../lib/group-by.ts";
import { UsageError } from "../model/errors.ts";
import { type Location, MAX_ADDRESS_LENGTH } from "../model/town/geocoding.ts";
import { describeReason } from "../model/town/reasons.ts";
import { geocode } from "./geocode.ts";
import type { Gazetteer } from "./index/gazetteer.ts";
import { spotAtPlace } from "./index/place-index.ts";
import { sectionsOf } from "./index/sections.ts";
import type { Spot, Street } from "./index/street.ts";
import { locateSection } from "./locate/locate-block.ts";
import { locateNumber } from "./locate/locate-number.ts";
import { onSections } from "./locate/on-street.ts";
import { locationOf } from "./score/decide.ts";

/** A street or a place, with the words of its name both as written and in full. */
interface Named {
  words: string[];
  street?: Street;
  spot?: () => Spot;
}

const MAX_STREETS_TRIED = 200;
const indexes = new WeakMap<Gazetteer, Named[]>();

/** Completes an address, a street or a place's name that is still being typed. */
export function suggest(gazetteer: Gazetteer, text: string, limit: number): Location[] {
  if (text.length > MAX_ADDRESS_LENGTH) throw new UsageError(describeReason("too-long"));
  const tokens = tokenise(text);
  const numberAt = gazetteer.vocabulary.numberFirst ? 0 : tokens.length - 1;
  const isNumbered = tokens.length > 1 && startsWithDigit(tokens[numberAt]?.key ?? "");
  const number = isNumbered ? readHouseNumber(tokens, numberAt, gazetteer.vocabulary) : undefined;
  const typed = number
    ? [...keysIn(tokens, 0, numberAt), ...keysIn(tokens, number.to, tokens.length)]
    : keysIn(tokens, 0, tokens.length);
  const fitting = typed.length
    ? namesOf(gazetteer).filter(({ words }) => typed.every((key) => words.some((word) => word.startsWith(key))))
    : [];
  const spots = fitting.slice(0, number ? MAX_STREETS_TRIED : limit).flatMap(({ street, spot }) => {
    const sections = street ? sectionsOf(street, gazetteer) : [];
    if (number) return onSections(sections, (section) => locateNumber(gazetteer, section, number));
    return spot
      ? [spot()]
      : [...groupBy(sections, ({ town }) => town).values()].map(([section]) => locateSection(gazetteer, section));
  });
  const whole = geocode(gazetteer, text);
  const first = whole.status === "matched" ? [whole.location] : whole.status === "ambiguous" ? whole.rivals : [];
  const ranked = number ? spots.sort((a, b) => a.penalty - b.penalty) : spots;
  const all = [...first, ...ranked.map((spot) => locationOf(gazetteer, spot))];
  return [
    ...new Map(all.map((location) => [`${location.address} ${location.lon} ${location.lat}`, location])).values(),
  ].slice(0, limit);
}

/** Streets with the most doors come first, then places. */
function namesOf(gazetteer: Gazetteer): Named[] {
  let names = indexes.get(gazetteer);
  if (!names) {
    const spellings = (name: string): string[] => [
      ...wordsOf(name),
      ...canonicalWords(wordsOf(name), gazetteer.vocabulary),
    ];
    const streets = gazetteer.streets.all.sort((a, b) => b.doors.length - a.doors.length);
    names = [
      ...streets.map((street) => ({
        street,
        words: [...spellings(street.label), street.name.type, street.name.before, street.name.after],
      })),
      ...gazetteer.places.all.map((entry) => ({
        words: spellings(entry.attributes.name ?? ""),
        spot: () => spotAtPlace(entry, 0),
      })),
    ];
    indexes.set(gazetteer, names);
  }
  return names;
}
