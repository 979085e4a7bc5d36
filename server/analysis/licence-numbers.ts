import { isWithinSlips } from "../address/slips.ts";

export interface LicenceNumber {
  text: string;
  /** Its letters alone: the `bl` of `BL-0042`, which people often leave off. */
  letters: string;
  /** Its digits, both run together and in their groups, without leading zeros. */
  keys: string[];
}

/** Up to the last of the words that introduce a number, as in `City licence no. 42`. */
const LABEL = /^\D*\b(licen[cs]e|lic|permit|registration|number|num|no|nr)\b/;
const MAX_LENGTH = 100;

/** `Pending` and `000000` are no numbers. */
export function readLicenceNumber(text: string): LicenceNumber | undefined {
  const bare = text.slice(0, MAX_LENGTH).toLowerCase().replace(LABEL, "").replace(/\.0$/, "");
  const groups = bare.match(/\d+/g) ?? [];
  const unpadded = (digits: string): string => digits.replace(/^0+/, "");
  const whole = unpadded(groups.join(""));
  if (!whole) return undefined;
  return { text, letters: bare.replace(/[^a-z]/g, ""), keys: [...new Set([whole, groups.map(unpadded).join("-")])] };
}

/** `near` is one slip away. Nothing if either has no number. */
export function matchNumbers(
  ones: LicenceNumber[],
  others: LicenceNumber[],
): "same" | "near" | "different" | undefined {
  if (!ones.length || !others.length) return undefined;
  const any = (test: (one: LicenceNumber, other: LicenceNumber) => boolean): boolean =>
    ones.some((one) => others.some((other) => test(one, other)));
  if (any(isSame)) return "same";
  return any((one, other) => isWithinSlips(one.keys[0] ?? "", other.keys[0] ?? "", 1)) ? "near" : "different";
}

function isSame(one: LicenceNumber, other: LicenceNumber): boolean {
  const lettersAgree = one.letters === other.letters || !one.letters || !other.letters;
  return lettersAgree && one.keys.some((key) => other.keys.includes(key));
}
