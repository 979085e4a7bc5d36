import { vocabularyOf } from "../address/vocabulary.ts";
import { rememberRecent } from "../lib/collections.ts";
import type { Listing } from "../model/analysis/listing.ts";
import { type FieldRole, roleOf } from "../model/layer/field-roles.ts";
import { type DataRecord, textsOf } from "../model/record.ts";
import { type LicenceNumber, readLicenceNumber } from "./licence-numbers.ts";
import { type Named, readNames } from "./names.ts";
import { readUnit, type Unit } from "./units.ts";
import { type Whereabouts, whereaboutsOf } from "./whereabouts.ts";

/** What a listing is about: one business, or one home. */
export interface Subject<Of extends Listing = Listing> extends Omit<Whereabouts, "unit">, Named {
  listing: Of;
  /** Its only name is its owner's. */
  hasOnlyLegalName: boolean;
  unit?: Unit;
  /** The last digits of each, which are the same with or without a country's or an area's code. */
  phones: string[];
  licences: LicenceNumber[];
  isHome: boolean;
}

/** The field to read for a role, in place of those whose names suggest it. An empty one means none. */
export type ChosenFields = Partial<Record<FieldRole, string>>;

const PHONE_DIGITS = 7;
const roles = new Map<string, FieldRole | undefined>();

export function subjectOf<Of extends Listing>(listing: Of, country: string, chosen: ChosenFields = {}): Subject<Of> {
  const texts = (role: FieldRole): string[] => textsWithRole(listing.record, role, chosen[role]);
  const vocabulary = vocabularyOf(country);
  const { premises, mayBeAt, unit } = whereaboutsOf(listing, country);
  const known = [...texts("tradeName"), ...texts("name")].flatMap(readNames);
  const legal = texts("legalName").flatMap(readNames);
  return {
    listing,
    premises,
    mayBeAt,
    names: [...known, ...legal],
    signs: known.filter((name) => !name.isCompany),
    hasOnlyLegalName: known.every((name) => name.isCompany) && legal.length < 2,
    unit: readUnit(texts("unit")[0], vocabulary) ?? readUnit(unit, vocabulary),
    phones: texts("phone").flatMap(phoneKeyOf),
    licences: texts("licence").flatMap((text) => readLicenceNumber(text) ?? []),
    isHome: texts("bedrooms").length > 0 || texts("rent").length > 0,
  };
}

export function fieldsWithRole(fields: string[], role: FieldRole): string[] {
  return fields.filter((field) => rememberRecent(roles, field, () => roleOf(field)) === role);
}

export function textsWithRole(record: DataRecord, role: FieldRole, chosen?: string): string[] {
  const fields = chosen === undefined ? fieldsWithRole(Object.keys(record), role) : [chosen];
  return fields.flatMap((field) => (Object.hasOwn(record, field) ? textsOf(record[field]) : []));
}

/** What to call a listing: its name, or else its title. */
export function titleOf({ names, listing }: Subject): string {
  return names[0]?.text ?? textsWithRole(listing.record, "title")[0] ?? "";
}

export function sharesPhone(one: Subject, other: Subject): boolean {
  return one.phones.some((phone) => other.phones.includes(phone));
}

export function phoneKeyOf(text: string): string[] {
  const digits = text.replace(/(x|ext|ramal)\.? ?\d+$/i, "").replace(/\D/g, "");
  return digits.length < PHONE_DIGITS ? [] : [digits.slice(-PHONE_DIGITS)];
}
