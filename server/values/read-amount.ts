import { roleOf } from "../model/layer/field-roles.ts";
import type { Reading } from "../model/source/run.ts";
import { findMoney } from "./money.ts";
import { findNumbers, readNumber } from "./numbers.ts";
import { type Amount, termIn } from "./terms.ts";

// Longer than this, it is a sentence that mentions a price.
const MAX_LENGTH = 64;
const NAME_ROLES = ["name", "tradeName", "legalName"];
const EXPONENT = /^[-+]?\d(?:[.,]\d+)?e[-+]?\d{1,2}$/i;
const RANGE = /\d\s*(-|–|—|to|a|à|bis)\s*\D{0,3}\d/i;
const UNREAD_SCALE = /^ ?(m|mm|mn|mil|b|bn)\b/i;
/** The words that may stand around a number that is no price. Any other makes it part of a name or an address. */
const BEFORE = /^(about|approx\.?|approximately|ca?\.|from|over|up to|~)?$/i;
const UNIT = new RegExp(
  `^\\+? ?-? ?(${[
    "%|percent|stars?|/ ?(5|10|100)|out of (5|10|100)",
    "sq\\.? ?(ft|m)\\.?|square (feet|foot|met(re|er)s?)|s\\.?f\\.?|ft2?|m2?|km|mi(les?)?|feet|acres?|ha",
    "b(r|d|a|drm)s?|bed(room)?s?|bath(room)?s?|rooms?|quartos?|zimmer|chambres?|habitaciones",
    "units?|spaces?|spots?|seats?|places|vagas|floors?|stor(ey|y|eys|ies)|people|employees",
    "(min(ute)?|h(ou)?r|day|week|month|year|yr)s?|kg|lbs?|tons?|kwh?",
  ].join("|")})?\\.?$`,
  "i",
);
const ROOM_COUNTS = ["studio|bachelor|efficiency|kitnet", "one", "two", "three", "four", "five", "six"].map(
  (words) => new RegExp(`^(${words})(?![a-z])`, "i"),
);

/** The one number or price that a value gives, as `$2,241/mo`, `900 sq ft` and a bedroom count of `Studio` do. */
export function readAmount(written: string, { name, locale }: Reading): Amount | undefined {
  if (written.length > MAX_LENGTH) return undefined;
  const text = written.replace(/[\uff01-\uff5e²]/g, (wide) => wide.normalize("NFKC")).trim();
  const whole = readNumber(text, locale);
  if (whole) return { value: whole.value };
  if (EXPONENT.test(text)) return { value: Number(text.replace(",", ".")) };
  const role = roleOf(name) ?? "";
  if (!/\d/.test(text)) {
    const count = role === "bedrooms" || role === "bathrooms" ? ROOM_COUNTS.findIndex((words) => words.test(text)) : -1;
    return count < 0 ? undefined : { value: count };
  }
  if (NAME_ROLES.includes(role) || RANGE.test(text)) return undefined;
  // A rent of `1,200-` is more likely a range that was left open.
  if (/^(rent|price)$/.test(role) && /\d[-−]$/.test(text)) return undefined;
  // Accounts write a debit in brackets, or with its sign after the number or the currency.
  const signed = text.replace(/^(.*\d)[-−]$/, "-$1").replace(/^(\p{Sc})[-−](?=\d)/u, "-$1");
  const [, debit] = /^(?:[-−]|\((?=.*\)$))([^\p{L}\s(][^()]*)\)?$/u.exec(signed) ?? [];
  const amount = priceIn(debit ?? text, locale) ?? quantityIn(debit ?? text, locale);
  return amount && debit ? { ...amount, value: 0 - amount.value } : amount;
}

function priceIn(text: string, locale: string): Amount | undefined {
  const found = findMoney(text, locale);
  const [first] = found;
  const isSole = new Set(found.map(({ typed }) => typed?.value)).size === 1;
  if (first?.typed?.type !== "money" || !isSole || UNREAD_SCALE.test(text.slice(first.end))) return undefined;
  return { value: first.typed.value, currency: first.typed.currency, per: termIn(text) };
}

function quantityIn(text: string, locale: string): Amount | undefined {
  const [first] = findNumbers(text, locale);
  if (first?.typed?.type !== "number" || !BEFORE.test(text.slice(0, first.start).trim())) return undefined;
  const rest = text.slice(first.end).trim();
  if (UNIT.test(rest)) return { value: first.typed.value };
  // "950 pcm" and "2,241 a month" are prices with no sign. "7 Day Store" is a name.
  const per = /^((\/ ?|(per|an?|por|par|pro|al) )\p{L}+|\p{Ll}+|P\p{Lu}{1,2})\.?$/u.test(rest)
    ? termIn(rest)
    : undefined;
  return per && { value: first.typed.value, per };
}
