/** The parts of a house number and of a street's name, in the order in which they are written. */
export const NUMBER_PARTS = ["numberPrefix", "number", "numberSuffix", "lastNumber"] as const;
export const STREET_PARTS = [
  "preModifier",
  "preDirection",
  "preType",
  "preSeparator",
  "title",
  "street",
  "streetType",
  "postDirection",
  "postModifier",
  "subStreet",
] as const;

/** What a column of a reference file can mean. */
export const MEANINGS = [
  "lon",
  "lat",
  "wkt",
  "address",
  ...NUMBER_PARTS,
  ...STREET_PARTS,
  "unit",
  "leftFrom",
  "leftTo",
  "rightFrom",
  "rightTo",
  "from",
  "to",
  "leftPrefix",
  "rightPrefix",
  "leftPostcode",
  "rightPostcode",
  "leftTown",
  "rightTown",
  "streets",
  "crossStreet",
  "name",
  "postcode",
  "district",
  "town",
  "postalTown",
  "region",
  "phone",
  "id",
  "status",
  "ended",
  "kind",
] as const;

export type Meaning = (typeof MEANINGS)[number];

/** The file's column for each meaning. */
export type Columns = Partial<Record<Meaning, string>>;
