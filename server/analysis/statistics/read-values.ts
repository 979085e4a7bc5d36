import { roleOf } from "../../model/field-roles.ts";
import { type DataRecord, textsOf } from "../../model/record.ts";
import { localeOfField, type Notations } from "../../model/run.ts";
import { findMoney } from "../../values/money.ts";
import { findNumbers, readNumber } from "../../values/numbers.ts";
import { textToType } from "../../values/type-field.ts";
import { type Term, termIn } from "./terms.ts";

export interface Amount {
  value: number;
  currency?: string;
  per?: Term;
}

/** `Rent period`, `pay_frequency`, `Per`. */
const PERIOD_FIELD = /^((rent(al)?|price|rate|pay(ment)?|billing)[\W_]*)?(period|frequency|per|interval)$/i;

/** A field's one number, as in `$1,850/mo`. A range, or a list of prices, is no one home's and gives nothing. */
export function amountIn(record: DataRecord, field: string, notations: Notations): Amount | undefined {
  const amount = numberIn(textOf(record, field), localeOfField(notations, field));
  return amount && { value: amount.value, currency: amount.currency, per: termOf(record, field) };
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

function numberIn(text: string, locale: string): Amount | undefined {
  const whole = readNumber(text, locale);
  if (whole) return whole;
  const [money, numbers] = [findMoney(text, locale), findNumbers(text, locale)];
  const isRange = numbers.length > 1 && /\d\s*(-|–|to)\s*\D{0,3}\d/.test(text);
  const amounts = (money.length ? money : numbers).map(({ typed }) => typed as Amount | undefined);
  return !isRange && new Set(amounts.map((amount) => amount?.value)).size === 1 ? amounts[0] : undefined;
}

/** A group's name as written, but a number in one spelling: `2.0` and `two` bedrooms are `2`. */
export function groupIn(record: DataRecord, field: string, notations: Notations): string {
  const text = textOf(record, field);
  return String(readNumber(text, localeOfField(notations, field))?.value ?? text);
}

function textOf(record: DataRecord, field: string): string {
  if (!Object.hasOwn(record, field)) return "";
  return (textToType(record, field) ?? writtenIn(record, field)).trim();
}
