import { isCodeField, roleOf } from "../model/layer/field-roles.ts";
import type { LayerField, Reading } from "../model/source/run.ts";
import { dateLocaleOf, numberLocaleOf } from "./column-locale.ts";
import { readAmount } from "./read-amount.ts";
import { isDayNumber, readPeriod, readTimes } from "./read-period.ts";
import { basisOf } from "./terms.ts";
import { codeLengthOf } from "./type-value.ts";

/** What a column is read in, unless its own values show otherwise. */
export interface Surroundings {
  locale: string;
  /** The user has said so, and the values cannot overrule it. */
  isStated: boolean;
  /** The notation of numbers that the table's other columns show. */
  ofTable?: string;
  zone: string;
  year: number;
}

// Of the values with a digit. "Call for price" among the prices leaves the field a price.
const MIN_TYPED_SHARE = 0.8;
// Of all values.
const MIN_FILLED_SHARE = 1 / 3;
const FORMULA_ERROR = /^(#\p{L}+\/0!|Err:\d+)$/u;
const DATE_NAME =
  /(^| )(date|dt|datum|fecha|data|timestamp|dob)( |$)|^(issued|expir\w+|opened|closed|created|updated)( (on|at))?$/;
const PAST_NAME = /birth|born|\bdob\b|built|found|establish|since|issue|opened|sold|sale/;
const QUANTITY_NAME =
  /value|valuation|cost|amount|fee|salary|wage|income|budget|tax|total|\bcount\b|population|area|size|feet|sq|mile|volume|valor/;
const UTC_MIDNIGHT = /[T ]00:00(:00(\.0+)?)?(Z|\+00(:?00)?)$|^1\d{7}00000$/;

/** Works out from some of a field's values how to read all of them. A field keeps the type that it had `before`. */
export function judgeColumn(name: string, texts: string[], around: Surroundings, before?: LayerField): LayerField {
  if (isCodeField(name)) return { name };
  const words = name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[\W_]+/g, " ")
    .toLowerCase()
    .trim();
  const usual = around.isStated ? around.locale : (before?.locale ?? around.locale);
  const inLocale = (localeOf: typeof dateLocaleOf, likely = usual): string =>
    around.isStated ? usual : localeOf(texts, likely);
  const ofNumbers: Reading = { name, locale: inLocale(numberLocaleOf, before?.locale ?? around.ofTable) };
  const ofDates: Reading = {
    name,
    locale: inLocale(dateLocaleOf),
    // A service that has only the day sends it as midnight in UTC.
    zone: texts.length > 1 && texts.every(isUtcMidnight) ? "UTC" : around.zone,
    latestYear: PAST_NAME.test(words) ? around.year + 1 : undefined,
  };
  // Which of a date's numbers is the day does not decide whether it is one.
  const type =
    before?.type ??
    typeOf(words, texts, ofNumbers, { ...ofDates, locale: ofDates.locale === "en" ? usual : ofDates.locale });
  if (!type) return { name };
  const isAmount = type === "number" || type === "money";
  const { locale, ...reading } = isAmount ? ofNumbers : ofDates;
  const field = { ...reading, type, locale: locale === around.locale ? undefined : locale };
  if (isAmount) {
    const { per, unstated } = basisOf(texts.flatMap((text) => readAmount(text, ofNumbers) ?? []));
    return { ...field, per: before?.per ?? per, unstated: unstated ?? before?.unstated };
  }
  const hasRanges =
    before?.hasRanges || texts.some((text) => (type === "time" ? readTimes : readPeriod)(text, ofDates)?.end);
  return { ...field, hasRanges: hasRanges || undefined };
}

function typeOf(words: string, texts: string[], ofNumbers: Reading, ofDates: Reading): LayerField["type"] {
  const withDigits = texts.filter((text) => /\p{Nd}/u.test(text) && !FORMULA_ERROR.test(text)).length;
  const areEnough = ({ length }: unknown[]): boolean =>
    length >= Math.max(withDigits * MIN_TYPED_SHARE, texts.length * MIN_FILLED_SHARE, 1);
  const periods = texts.flatMap((text) => readPeriod(text, ofDates) ?? []);
  const dayNumbers = texts.filter(isDayNumber).length;
  if (areEnough(periods) && (dayNumbers < periods.length || DATE_NAME.test(words))) {
    return periods.some(({ start }) => start.includes("T")) ? "datetime" : "date";
  }
  if (areEnough(texts.flatMap((text) => readTimes(text, ofDates) ?? []))) return "time";
  const amounts = texts.flatMap((text) => readAmount(text, ofNumbers) ?? []);
  if (!areEnough(amounts) || areCodes(words, texts, ofNumbers)) return undefined;
  return texts.some((text) => /\p{Sc}/u.test(text)) || amounts.some(({ currency, per }) => currency ?? per)
    ? "money"
    : "number";
}

/** Long runs of digits are postcodes, phones or account numbers, unless the field's name or their roundness says not. */
function areCodes(words: string, texts: string[], { name, locale }: Reading): boolean {
  if (roleOf(name) || QUANTITY_NAME.test(words)) return false;
  const numbers = texts.filter((text) => /\d/.test(text));
  const isLong = (text: string): boolean => /^\+?\d+$/.test(text) && text.length >= codeLengthOf(locale);
  return numbers.every(isLong) && numbers.filter((text) => text.endsWith("00")).length < numbers.length / 2;
}

function isUtcMidnight(text: string): boolean {
  return UTC_MIDNIGHT.test(text) && (!/^\d+$/.test(text) || Number(text) % 86_400_000 === 0);
}
