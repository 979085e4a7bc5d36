import type { Abutters } from "./abutters.ts";

export interface DatedAbutters extends Abutters {
  /** The day on which it was made, on the town's clocks: `2026-12-31`. */
  date: string;
}

/** Whom one letter goes to, however many of the lots they own. */
export interface Addressee {
  name: string;
  mailingAddress: string[];
  parcels: string[];
}

export const LABEL_SHEETS = ["5160", "L7160"] as const;
export type LabelSheet = (typeof LABEL_SHEETS)[number];

/** By the paper that a country's offices have: Letter or A4. */
export function usualLabelSheet(country: string | undefined): LabelSheet {
  return country === "US" || country === "CA" ? "5160" : "L7160";
}

/** Each owner at each address once, in the order of the lots. Letter case, spacing and punctuation do not count. */
export function addresseesOf({ abutters }: Pick<Abutters, "abutters">): Addressee[] {
  const addressees = new Map<string, Addressee>();
  for (const { parcel, owners } of abutters) {
    for (const { name, mailingAddress } of owners.filter((owner) => owner.mailingAddress.length)) {
      const key = [name, mailingAddress.join(" ")].map(wordsIn).join("|");
      const addressee = addressees.get(key) ?? { name, mailingAddress, parcels: [] };
      if (addressee.parcels.at(-1) !== parcel) addressee.parcels.push(parcel);
      addressees.set(key, addressee);
    }
  }
  return [...addressees.values()];
}

export function subjectNameOf({ subject: { label, parcels } }: Abutters): string {
  const unnamed = parcels.filter((id) => !label.includes(id));
  return unnamed.length ? `${label} (parcel ${unnamed.join(", ")})` : label;
}

/** What a list was made from and what it lacks, as headings and their texts. It goes with every download. */
export function statementOf(list: DatedAbutters): [heading: string, text: string][] {
  const { abutters, within, date, parcelFiles, ownerFiles, dropped, withoutOwner, withoutAddress, warnings } = list;
  const unlessNone = (heading: string, texts: string[]): [string, string][] =>
    texts.length ? [[heading, texts.join(", ")]] : [];
  return [
    ["Abutters of", subjectNameOf(list)],
    ["Distance", `${within} from its boundary`],
    ["Date", date],
    ["Parcel file", parcelFiles.join(", ")],
    ...unlessNone("Owners' file", ownerFiles),
    ["Parcels", String(abutters.length)],
    ["Owners to write to", String(addresseesOf(list).length)],
    ...unlessNone(
      "Added, from beyond the distance",
      abutters.flatMap(({ parcel, isAdded }) => (isAdded ? parcel : [])),
    ),
    ...unlessNone(
      "Dropped, though within it",
      dropped.map(({ parcel }) => parcel),
    ),
    ...unlessNone("No owner on file", withoutOwner),
    ...unlessNone("An owner has no mailing address", withoutAddress),
    ...warnings.map((warning): [string, string] => ["Note", warning]),
  ];
}

function wordsIn(text: string): string {
  return text
    .normalize("NFC")
    .toLowerCase()
    .replace(/[.']/g, "")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}
