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

/** A lot's id: whole, in its parts, and as some database has it. */
export const LOT_IDS = ["parcel", "map", "block", "lot", "otherId"] as const;
/** Who owns a lot, and where their post goes. Only signed-in users ever see these. */
export const OWNER_PARTS = [
  "owner",
  "ownerFirstName",
  "coOwner",
  "careOf",
  "mailNumber",
  "mailAddress",
  "mailAddress2",
  "mailAddress3",
  "mailTown",
  "mailRegion",
  "mailPostcode",
  "mailCountry",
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
  ...LOT_IDS,
  ...OWNER_PARTS,
] as const;

export type Meaning = (typeof MEANINGS)[number];

/** The file's column for each meaning. */
export type Columns = Partial<Record<Meaning, string>>;
