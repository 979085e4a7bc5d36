import { roleOf } from "../../model/layer/field-roles.ts";
import { type DataRecord, textsOf } from "../../model/record.ts";
import { type Notations, readingOf, type Term } from "../../model/source/run.ts";
import { readAmount } from "../../values/read-amount.ts";
import { type Amount, termIn } from "../../values/terms.ts";
import { textToType } from "../../values/type-field.ts";

/** `Rent period`, `pay_frequency`, `Per`. */
const PERIOD_FIELD =
  /^((rent(al)?|price|rate|pay(ment)?|billing)[\W_]*(basis|term|type|unit|period|frequency|per|interval)|period|frequency|per|interval)$/i;

/** A field's one number, as in `$1,850/mo`. A range, or a list of prices, is no one home's and gives nothing. */
export function amountIn(record: DataRecord, field: string, notations: Notations): Amount | undefined {
  const reading = readingOf(notations, field);
  const amount = reading.type?.match(/date|time/) ? undefined : readAmount(textOf(record, field), reading);
  return amount && { ...amount, per: amount.per ?? termOf(record, field) };
}

/** As it was written, for the list of what is left out. */
export function writtenIn(record: DataRecord, field: string): string {
  return Object.hasOwn(record, field) ? [...new Set(textsOf(record[field]))].join("; ") : "";
}

/** A field of periods speaks only of a price: it does not make a floor area weekly. */
function termOf(record: DataRecord, field: string): Term | undefined {
  const written = writtenIn(record, field);
  const isPrice = ["rent", "price"].includes(roleOf(field) ?? "");
  const beside = isPrice ? Object.keys(record).find((name) => PERIOD_FIELD.test(name)) : undefined;
  return termIn(written) ?? (beside ? termIn(writtenIn(record, beside)) : undefined);
}

/** A group's name as written, but a number in one spelling: `2.0` and `two` bedrooms are `2`. */
export function groupIn(record: DataRecord, field: string, notations: Notations): string {
  const text = textOf(record, field);
  const reading = readingOf(notations, field);
  return String((reading.type === "number" ? readAmount(text, reading)?.value : undefined) ?? text);
}

function textOf(record: DataRecord, field: string): string {
  if (!Object.hasOwn(record, field)) return "";
  return (textToType(record, field) ?? writtenIn(record, field)).trim();
}
