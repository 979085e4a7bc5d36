import { findAddresses } from "../../address/find-addresses.ts";
import { findDates } from "../../values/dates.ts";
import { findMoney } from "../../values/money.ts";
import { findTimes } from "../../values/times.ts";
import type { FoundValue } from "../../values/value.ts";
import { commonest, perText, shareOf, spread, sum } from "../collections.ts";

export type Kind = "email" | "url" | "date" | "time" | "price" | "phone" | "address" | "number" | "text";

/** A page seldom says its language truly, so month names are tried in each that addresses are read in. */
const LOCALES = ["en-US", "de-DE", "fr-FR", "es-ES", "pt-BR"];
const MAX_LENGTH = 160;
const MAX_SAMPLED = 12;
/** A value is of a kind if this much of it is. The rest may be a weekday, a unit or an extension. */
const MIN_COVER = 0.5;
const MIN_SHARE_OF_COLUMN = 0.55;
const PHONE = /^(\D{0,12}[ :.])?[+(]*\d(?:[ ()./–-]{0,3}\d){6,14}(\D{1,6}\d{1,5})?$/;
/** Streets in scripts that have no word list here: a number after a word for a road. */
export const CJK_STREET = /[路街道巷弄町丁로길].{0,12}\d+\s?[號号番-]|\d+\s?[號号]/u;

const TESTS: [Kind, (text: string) => boolean][] = [
  ["email", (text) => /^\S+@\S+\.\w+$/.test(text)],
  ["url", (text) => /^(https?:\/\/|www\.)\S+$/i.test(text)],
  ["text", (text) => !/\d/.test(text)],
  ["date", (text) => localesFor(text).some((locale) => covers(text, findDates(text, locale), MIN_COVER * 0.7))],
  ["price", (text) => covers(text, findMoney(text, "en-US"), 0.3) || covers(text, findMoney(text, "de-DE"), 0.3)],
  ["time", (text) => covers(text, findTimes(text, "en-US"), MIN_COVER)],
  ["phone", (text) => PHONE.test(text)],
  ["number", (text) => /^[-+]?[\d., ]+%?$/.test(text)],
  ["address", (text) => CJK_STREET.test(text) || findAddresses(text).some(({ type }) => type !== "postcode")],
];

/** What a value looks like, whatever the locale. */
export const kindOf: (text: string) => Kind = perText((text) => {
  const line = text.replaceAll("\n", ", ");
  return (text.length <= MAX_LENGTH && TESTS.find(([, test]) => test(line))?.[0]) || "text";
});

/** The kind that most of the values are. */
export function kindAmong(texts: string[]): Kind {
  const kinds = spread(texts, MAX_SAMPLED).map(kindOf);
  const usual = commonest(kinds.filter((kind) => kind !== "text"));
  return usual && shareOf(kinds, (kind) => kind === usual) >= MIN_SHARE_OF_COLUMN ? usual : "text";
}

/** Any words can be a name and any figure a count, but few things look like a phone. */
export function isTelling(kind: Kind): boolean {
  return kind !== "text" && kind !== "number";
}

function localesFor(text: string): string[] {
  return /\p{L}{3}/u.test(text) && text.length <= 50 ? LOCALES : LOCALES.slice(0, 1);
}

function covers(text: string, found: FoundValue[], share: number): boolean {
  return sum(found.map(({ start, end }) => end - start)) >= share * text.length;
}
