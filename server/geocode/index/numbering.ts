import { type HouseNumber, readHouseNumber } from "../../address/house-number.ts";
import { fold, tokenise } from "../../address/tokens.ts";
import type { Vocabulary } from "../../address/vocabulary.ts";

/** A house number, once it is known what its hyphen means. */
export interface Numbering {
  first: number;
  /** The end of a building's range. Otherwise the same as `first`. */
  last: number;
  suffix: string;
  prefix: string;
}

const MAX_BUILDING_RANGE = 200;
/** Of the numbers on a street, or in a town, the share that shows hyphens there to be part of the number. */
const MIN_COMPOUND_SHARE = 0.3;

/** Reads a number that stands alone in a column. What follows its digits and is not understood is kept as a suffix. */
export function parseHouseNumber(text: string, vocabulary: Vocabulary): HouseNumber | undefined {
  if (/^\d+(\.0+)?$/.test(text) && !/\.000$/.test(text))
    return { value: Number(text), afterHyphen: "", suffix: "", prefix: "", isPadded: text.startsWith("0") };
  const tokens = tokenise(text);
  const number = readHouseNumber(tokens, 0, vocabulary);
  if (number) return { ...number, suffix: tokens.slice(number.to).reduce((all, { key }) => all + key, number.suffix) };
  const [, digits, rest = ""] = /^(\d+)(.*)$/.exec(text) ?? [];
  return digits ? { value: Number(digits), afterHyphen: "", suffix: fold(rest), prefix: "" } : undefined;
}

/** Whether these are numbers such as 41-07, where the hyphen parts a block from a house and marks no range. */
export function areCompound(numbers: HouseNumber[]): boolean {
  const compound = numbers.filter(
    (number) => number.afterHyphen.length > 1 && !isRange(number.value, number.afterHyphen),
  );
  return compound.length > numbers.length * MIN_COMPOUND_SHARE;
}

export function numberingOf({ value, afterHyphen, suffix, prefix }: HouseNumber, isCompound: boolean): Numbering {
  if (!afterHyphen) return { first: value, last: value, suffix, prefix };
  if (isCompound) {
    const whole = Number(value + afterHyphen.padStart(2, "0"));
    return { first: whole, last: whole, suffix, prefix };
  }
  // "1209-15" is short for 1209-1215, but "332-1" is the first flat of 332.
  const end = afterHyphen.length > 1 ? String(value).slice(0, -afterHyphen.length) + afterHyphen : afterHyphen;
  if (isRange(value, end)) return { first: value, last: Number(end), suffix, prefix };
  return { first: value, last: value, suffix: `-${afterHyphen}${suffix}`, prefix };
}

/** How a number that the reference lacks is written on its street. */
export function writeNumber(value: number, isCompound: boolean, digitsAfterHyphen = 2): string {
  const digits = String(value);
  if (!isCompound || digits.length <= digitsAfterHyphen) return digits;
  return `${digits.slice(0, -digitsAfterHyphen)}-${digits.slice(-digitsAfterHyphen)}`;
}

function isRange(first: number, last: string): boolean {
  const width = Number(last) - first;
  return !last.startsWith("0") && width > 0 && width <= MAX_BUILDING_RANGE && (width % 2 === 0 || width === 1);
}
