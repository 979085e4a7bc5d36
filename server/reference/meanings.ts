import { type RawFeature, textAt } from "../formats/read/feature-set.ts";
import { type Columns, type Meaning, NUMBER_PARTS, STREET_PARTS } from "../model/town/meanings.ts";

const NULL_WORD = /^(null|<null>|none|n\/a|nan|unknown|unnamed)$/i;

export function cellOf(feature: RawFeature, column: string | undefined): string {
  const text = column === undefined ? "" : textAt(feature, column);
  return text.length <= 7 && NULL_WORD.test(text) ? "" : text;
}

/** A street's whole name from the columns of its parts. A part that the name already has is not added again. */
export function joinStreet(part: (meaning: Meaning) => string, typeFirst: boolean): string {
  // A close or a terrace off a street has numbers of its own.
  if (part("subStreet")) return part("subStreet");
  let street = part("street");
  if (!street) return "";
  const prepend = (word: string): void => {
    if (word && !street.toLowerCase().startsWith(`${word.toLowerCase()} `)) street = `${word} ${street}`;
  };
  const append = (word: string): void => {
    if (word && !street.toLowerCase().endsWith(` ${word.toLowerCase()}`)) street = `${street} ${word}`;
  };
  prepend(part("title"));
  prepend(part("preSeparator"));
  (typeFirst ? prepend : append)(part("streetType"));
  prepend(part("preType"));
  prepend(part("preDirection"));
  prepend(part("preModifier"));
  append(part("postDirection"));
  append(part("postModifier"));
  return street;
}

/** A house number from the columns of its parts: `N` `123`, `18` `1/2`, `20` to `26`. */
export function joinNumber(part: (meaning: Meaning) => string): string {
  const [prefix, suffix, last] = [part("numberPrefix"), part("numberSuffix"), part("lastNumber")];
  let number = part("number").replace(/\.0+$/, "");
  if (!number) return "";
  // The 3 of 194-03 loses its zero in a column of whole numbers.
  if (prefix && /^\d+$/.test(number)) number = prefix + number.padStart(prefix.endsWith("-") ? 2 : 0, "0");
  if (suffix && !number.endsWith(suffix)) number += /^\d/.test(suffix) ? ` ${suffix}` : suffix;
  return Number(last) > Number(number) ? `${number}-${Number(last)}` : number;
}

export const ADDRESS_COLUMNS: string[] = ["address", ...NUMBER_PARTS, ...STREET_PARTS];

/** One address column and the columns of its parts exclude each other, and no column has two meanings. */
export function overlay(under: Columns, given: Columns): Columns {
  const isReplaced = (meaning: string): boolean =>
    given.address ? ADDRESS_COLUMNS.includes(meaning) : meaning === "address" && Boolean(given.number || given.street);
  const kept = Object.entries(under).filter(
    ([meaning, column]) => !isReplaced(meaning) && !(column && Object.values(given).includes(column)),
  );
  return { ...Object.fromEntries(kept), ...given };
}
