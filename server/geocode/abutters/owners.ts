import { maxBy, remember } from "../../lib/collections.ts";
import { append } from "../../lib/group-by.ts";
import type { Owner } from "../../model/town/abutters.ts";
import { OWNER_PARTS } from "../../model/town/meanings.ts";
import type { ReferenceLayer } from "../../model/town/reference.ts";
import type { Gazetteer } from "../index/gazetteer.ts";
import type { Lot, LotIndex } from "../lots/lot-index.ts";

type Attributes = Record<string, string>;

/** A row of a file that says who owns a lot. */
export interface OwnerRow {
  layer: ReferenceLayer;
  attributes: Attributes;
}

export interface Join {
  rows: Map<Lot, OwnerRow[]>;
  /** The ids that are no lot's. */
  unjoined: string[];
}

const ID_MEANINGS = ["parcel", "mapAndLot", "otherId"];
const SAMPLED_ROWS = 500;
const US_POSTCODE_LENGTH = 5;

const joined = new WeakMap<Gazetteer, Join[]>();

/** An assessor's table is the newer word on a lot, so the parcel file's own owners stand only where no table has it. */
export function ownerRowsOf(gazetteer: Gazetteer, lot: Lot): OwnerRow[] {
  const { ownerLayers, lots } = gazetteer;
  const joins = remember(joined, gazetteer, () => ownerLayers.map((layer) => joinOwners(lots, layer)));
  const rows = joins.flatMap(({ rows }) => rows.get(lot) ?? []);
  const assessors = rows.filter(({ layer }) => layer.role === "owners");
  return assessors.length ? assessors : rows.filter(({ attributes }) => attributes.owner);
}

/** Joins a file's rows to the lots, by the first of its ids that finds most of them, or else the one that finds the most. */
export function joinOwners({ ids }: LotIndex, layer: ReferenceLayer): Join {
  const lotsOf = (id = "", town?: string): Lot[] => {
    // A flat's id is its lot's, and then its own number.
    const found = [id, id.replace(/(?<=\w[-_/ ]+\w.*)[-_/ ]+[^-_/ ]+$/, "")].reduce<Lot[]>(
      (lots, form) => (lots.length || !form ? lots : ids.findJoined(form)),
      [],
    );
    return found.length > 1
      ? found.filter(({ attributes }) => town && attributes.town?.toLowerCase() === town.toLowerCase())
      : found;
  };
  const step = Math.ceil(layer.entries.length / SAMPLED_ROWS);
  const sample = layer.entries.filter((_, at) => at % step === 0);
  const hits = (meaning: string): number =>
    sample.filter(({ attributes }) => lotsOf(attributes[meaning], attributes.town).length).length;
  const meaning = ID_MEANINGS.find((one) => hits(one) > sample.length / 2) ?? (maxBy(ID_MEANINGS, hits) as string);
  const join: Join = { rows: new Map(), unjoined: [] };
  for (const { attributes } of layer.entries) {
    const lots = lotsOf(attributes[meaning], attributes.town);
    if (lots.length === 0) join.unjoined.push(attributes[meaning] ?? attributes.parcel ?? attributes.otherId ?? "");
    for (const lot of lots) append(join.rows, lot, { layer, attributes });
  }
  return join;
}

/** Each owner once, however many of a lot's flats they have. */
export function ownersIn(rows: OwnerRow[], country: string): Owner[] {
  const owners = rows.map((row) => ownerOf(row, country));
  return [
    ...new Map(owners.map((owner) => [[owner.name, ...owner.mailingAddress].join("\n").toLowerCase(), owner])).values(),
  ];
}

function ownerOf({ layer, attributes }: OwnerRow, country: string): Owner {
  const { owner, ownerFirstName, coOwner, careOf, mailNumber, mailAddress, mailAddress2, mailAddress3 } = attributes;
  const { mailTown, mailRegion, mailPostcode = "", mailCountry } = attributes;
  const join = (parts: (string | undefined)[], separator = " "): string => parts.filter(Boolean).join(separator);
  const isAtHome = !mailCountry || /^(usa?|united states.*)$/i.test(mailCountry);
  // A spreadsheet drops the zero of 02139.
  const postcode =
    country === "US" && isAtHome
      ? mailPostcode.replace(/^\d{3,4}(?=-\d{4}$|$)/, (digits) => digits.padStart(US_POSTCODE_LENGTH, "0"))
      : mailPostcode;
  const street = [join([mailNumber, mailAddress]), mailAddress2, mailAddress3].filter(Boolean);
  const lines = [
    careOf?.replace(/^(?!c\/o|attn)/i, "c/o "),
    ...street,
    join([join([mailTown, mailRegion], ", "), postcode]),
    country === "US" && isAtHome ? undefined : mailCountry,
  ];
  return {
    name: join(
      [join([ownerFirstName, owner]), coOwner],
      /(&|\band)$/i.test(owner ?? "") || /^(&|and\b|c\/o\b)/i.test(coOwner ?? "") ? " " : " & ",
    ),
    mailingAddress: street.length ? lines.flatMap((line) => line || []) : [],
    columns: Object.fromEntries(
      OWNER_PARTS.flatMap((part) => (layer.columns[part] ? [[layer.columns[part], attributes[part] ?? ""]] : [])),
    ),
  };
}
