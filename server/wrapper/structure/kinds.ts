import { findAddresses } from "../../address/find-addresses.ts";
import type { Span } from "../../page/visible-text.ts";
import { findDates } from "../../values/dates.ts";
import { findMoney } from "../../values/money.ts";
import { findTimes } from "../../values/times.ts";
import { commonest, perText, shareOf, spread, sum } from "../collections.ts";

export type Kind = "email" | "url" | "date" | "time" | "price" | "phone" | "address" | "number" | "text";

/** A page seldom says its language truly, so month names are tried in each that addresses are read in. */
const LOCALES = ["en-US", "de-DE", "fr-FR", "es-ES", "pt-BR"];
const MAX_LENGTH = 160;
const MAX_SAMPLED = 12;
/** A value is of a kind if this much of it is. The rest may be a weekday, a unit or an extension. */
const MIN_COVER = { date: 0.35, price: 0.3, time: 0.5 };
/** In a longer text, dates are looked for in English alone. */
const MAX_LENGTH_OF_FOREIGN_DATE = 50;
const MIN_SHARE_OF_COLUMN = 0.55;
const TIMESTAMP = /^\d{4}-\d\d-\d\dT\d\d:/;
const PHONE = /^(\D{0,12}[ :.])?[+(]*\d(?:[ ()./–-]{0,3}\d){6,14}(\D{1,6}\d{1,5})?$/;
/** Streets in scripts that have no word list here: a number after a word for a road. */
export const CJK_STREET = /[路街道巷弄町丁로길].{0,12}\d+\s?[號号番-]|\d+\s?[號号]/u;

/** The first that holds decides. A calendar sets a month above its day, so those two lines are one date. */
const TESTS: [Kind, (text: string) => boolean][] = [
  ["email", (text) => /^\S+@\S+\.\w+$/.test(text)],
  ["url", (text) => /^(https?:\/\/|www\.)\S+$/i.test(text)],
  ["text", (text) => !/\d/.test(text)],
  ["date", (text) => TIMESTAMP.test(text) || isDate(text.replace(/^(\p{L}+|\d\d?), (?=\p{L}+$|\d\d?$)/u, "$1 "))],
  ["price", (text) => ["en-US", "de-DE"].some((locale) => covers(text, findMoney(text, locale), MIN_COVER.price))],
  ["time", (text) => covers(text, findTimes(text, "en-US"), MIN_COVER.time)],
  ["phone", (text) => PHONE.test(text)],
  ["number", (text) => /^[-+]?[\d., ]+%?$/.test(text)],
  ["address", (text) => CJK_STREET.test(text) || findAddresses(text).some(({ type }) => type !== "postcode")],
];

/** What a value looks like, whatever the locale. */
export const kindOf: (text: string) => Kind = perText((text) => {
  const line = text.replaceAll("\n", ", ");
  return (text.length <= MAX_LENGTH && TESTS.find(([, test]) => test(line))?.[0]) || "text";
});

/** Where values of a kind stand in a short text. Only dates, times, prices and numbers are looked for. */
export function spansOfKind(text: string, kind: Kind): Span[] {
  if (text.length > MAX_LENGTH || !/\d/.test(text)) return [];
  if (kind === "date")
    return (
      localesFor(text)
        .map((locale) => findDates(text, locale))
        .find(({ length }) => length) ?? []
    );
  if (kind === "time") return findTimes(text, "en-US");
  if (kind === "price") return findMoney(text, "en-US");
  const figures = kind === "number" ? [...text.matchAll(/(?<![\p{L}\d.,:-])\d+(?:[.,]\d+)*(?![\d:\p{L}])/gu)] : [];
  return figures.map(({ 0: figure, index }) => ({ start: index, end: index + figure.length }));
}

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

/** With or without its time. */
function isDate(text: string): boolean {
  const dates = spansOfKind(text, "date");
  return (
    dates.length > 0 &&
    (covers(text, dates, MIN_COVER.date) || covers(text, [...dates, ...spansOfKind(text, "time")], MIN_COVER.time))
  );
}

function localesFor(text: string): string[] {
  return /\p{L}{3}/u.test(text) && text.length <= MAX_LENGTH_OF_FOREIGN_DATE ? LOCALES : LOCALES.slice(0, 1);
}

function covers(text: string, found: Span[], share: number): boolean {
  return sum(found.map(({ start, end }) => end - start)) >= share * text.length;
}
