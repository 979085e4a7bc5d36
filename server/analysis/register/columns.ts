import { wordsOf } from "../../address/tokens.ts";
import type { ColumnMeaning, ComparisonColumns } from "../../model/analysis/comparison.ts";
import { UsageError } from "../../model/errors.ts";
import type { FieldRole } from "../../model/layer/field-roles.ts";
import { type ChosenFields, fieldsWithRole } from "../subject.ts";

export interface LayerFields {
  name: string;
  fields: string[];
}

/** The roles whose fields can serve each meaning, the likeliest first. */
const GUESSES: Record<ColumnMeaning, FieldRole[]> = {
  listingLicence: ["licence"],
  listingName: ["tradeName", "name", "legalName"],
  listingUnit: ["unit"],
  licence: ["licence"],
  tradeName: ["tradeName", "name"],
  legalName: ["legalName", "name"],
  unit: ["unit"],
  expires: ["expires"],
  status: ["status"],
};

/** Every meaning's field: the one that the user named, in any letter case, or else the one that its name suggests. */
export function chooseColumns(
  listings: LayerFields,
  register: LayerFields,
  given: ComparisonColumns,
): ComparisonColumns {
  const chosen: ComparisonColumns = { inForce: given.inForce };
  for (const [meaning, roles] of Object.entries(GUESSES) as [ColumnMeaning, FieldRole[]][]) {
    const layer = meaning.startsWith("listing") ? listings : register;
    const guesses = roles.flatMap((role) => fieldsWithRole(layer.fields, role));
    const guess = guesses.find((field) => meaning !== "legalName" || field !== chosen.tradeName) ?? "";
    const named = given[meaning];
    chosen[meaning] = named ? fieldNamed(named, layer) : (named ?? guess);
  }
  return chosen;
}

/** A layer of several sources may have a name under two fields, so a guessed field rules no other out. */
export function listingFields(given: ComparisonColumns, chosen: ComparisonColumns): ChosenFields {
  const named = (meaning: ColumnMeaning): string | undefined =>
    given[meaning] === undefined ? undefined : chosen[meaning];
  const name = named("listingName");
  const names = name === undefined ? {} : { name, tradeName: "", legalName: "" };
  return { licence: named("listingLicence"), unit: named("listingUnit"), ...names };
}

export function registerFields({ licence, tradeName, legalName, unit }: ComparisonColumns): ChosenFields {
  return { licence, tradeName, legalName, unit, name: "" };
}

export function fieldNamed(name: string, { name: layer, fields }: LayerFields): string {
  const spelt = (text: string): string => wordsOf(text).join("");
  const field = fields.find((field) => field === name) ?? fields.find((field) => spelt(field) === spelt(name));
  if (field !== undefined) return field;
  throw new UsageError(`${layer} has no field "${name}". Its fields are: ${fields.join(", ")}.`);
}
