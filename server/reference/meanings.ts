import { type RawFeature, textAt } from "../formats/read/feature-set.ts";

/** What a column of a reference file can mean. */
export const MEANINGS = [
  "lon",
  "lat",
  "wkt",
  "address",
  "number",
  "numberSuffix",
  "preDirection",
  "preType",
  "title",
  "street",
  "streetType",
  "postDirection",
  "unit",
  "leftFrom",
  "leftTo",
  "rightFrom",
  "rightTo",
  "from",
  "to",
  "leftPostcode",
  "rightPostcode",
  "streets",
  "crossStreet",
  "name",
  "postcode",
  "district",
  "town",
  "region",
  "phone",
  "id",
] as const;

export type Meaning = (typeof MEANINGS)[number];

/** The file's column for each meaning. */
export type Columns = Partial<Record<Meaning, string>>;

const NULL_WORD = /^(null|<null>|none|n\/a|nan|unknown|unnamed)$/i;

export function cellOf(feature: RawFeature, column: string | undefined): string {
  const text = column === undefined ? "" : textAt(feature, column);
  return text.length <= 7 && NULL_WORD.test(text) ? "" : text;
}

/** A street's whole name from the columns of its parts. A part that the name already has is not added again. */
export function joinStreet(part: (meaning: Meaning) => string, typeFirst: boolean): string {
  let street = part("street");
  if (!street) return "";
  const prepend = (word: string): void => {
    if (word && !street.toLowerCase().startsWith(`${word.toLowerCase()} `)) street = `${word} ${street}`;
  };
  const append = (word: string): void => {
    if (word && !street.toLowerCase().endsWith(` ${word.toLowerCase()}`)) street = `${street} ${word}`;
  };
  prepend(part("title"));
  (typeFirst ? prepend : append)(part("streetType"));
  prepend(part("preType"));
  prepend(part("preDirection"));
  append(part("postDirection"));
  return street;
}

const ADDRESS_COLUMNS = [
  "address",
  "number",
  "numberSuffix",
  "preDirection",
  "preType",
  "title",
  "street",
  "streetType",
  "postDirection",
];

/** One address column and the columns of its parts exclude each other, and no column has two meanings. */
export function overlay(under: Columns, given: Columns): Columns {
  const isReplaced = (meaning: string): boolean =>
    given.address ? ADDRESS_COLUMNS.includes(meaning) : meaning === "address" && Boolean(given.number || given.street);
  const kept = Object.entries(under).filter(
    ([meaning, column]) => !isReplaced(meaning) && !(column && Object.values(given).includes(column)),
  );
  return { ...Object.fromEntries(kept), ...given };
}
