import { readDate } from "./dates.ts";
import { perLocale } from "./locale.ts";
import { findMoney } from "./money.ts";
import { readNumber } from "./numbers.ts";
import { findPhones } from "./phones.ts";
import { findTimes } from "./times.ts";
import type { FoundValue, TypedValue } from "./value.ts";

type Reader = (text: string, locale: string) => TypedValue | undefined;

// The longest value worth trying is a date and time in words.
const MAX_LENGTH = 64;
const FOUR_DIGIT_POSTCODES = new Set("AR AT AU BE BG CH DK HU LU NO NZ PH SI ZA".split(" "));

/** A bare run of this many digits is as likely a postcode or a licence number as a quantity. */
export const codeLengthOf: (locale: string) => number = perLocale((locale) =>
  FOUR_DIGIT_POSTCODES.has(locale.region ?? "") ? 4 : 5,
);

const readTime = wholly(findTimes);
const READERS: Reader[] = [readNumber, wholly(findMoney), readDate, readTime, readDateTime, wholly(findPhones)];

/** What a whole value means in a locale (BCP 47), or `undefined` if it is text or could mean two things. */
export function typeValue(text: string, locale: string): TypedValue | undefined {
  if (text.length > MAX_LENGTH || !/\d|noon|midnight/i.test(text)) return undefined;
  const trimmed = text.trim();
  if (/^\d+$/.test(trimmed) && trimmed.length >= codeLengthOf(locale)) return undefined;
  // Only a phone starts with a plus and runs to this length.
  for (const read of /^\+\d{7}/.test(trimmed) ? [wholly(findPhones)] : READERS) {
    const typed = read(trimmed, locale);
    if (typed) return { ...typed, text };
  }
  return undefined;
}

function wholly(find: (text: string, locale: string) => FoundValue[]): Reader {
  return (text, locale) => find(text, locale).find((found) => found.text === text)?.typed;
}

function readDateTime(text: string, locale: string): TypedValue | undefined {
  const iso = /^(\d{4}-\d\d-\d\d)[T ]((?:[01]\d|2[0-3]):[0-5]\d)(?::00)?$/.exec(text);
  const [, day = "", hour = ""] = iso ?? /^(.*\d{4}),? (?:(?:at|às|à|um|a las|[-–@]) )?(.+)$/.exec(text) ?? [];
  const date = day && readDate(day, locale)?.value;
  const time = date && (iso ? hour : readTime(hour, locale)?.value);
  return time ? { type: "datetime", text, value: `${date}T${time}` } : undefined;
}
