import { findAddresses } from "../address/find-addresses.ts";
import { findDates, readDateParts } from "../values/dates.ts";
import { perLocale } from "../values/locale.ts";
import { findMoney } from "../values/money.ts";
import { findNumbers } from "../values/numbers.ts";
import { findPhones } from "../values/phones.ts";
import { findTimes } from "../values/times.ts";
import { fold } from "./fold.ts";
import type { Found, Frame } from "./ontology.ts";

export const BUILT_IN_FRAMES = new Map<string, Pick<Frame, "find" | "type">>([
  ["Address", { find: (text, locale) => findPlaces("address", text, locale) }],
  ["Crossing", { find: (text, locale) => findPlaces("intersection", text, locale) }],
  ["Date", { find: findDates, type: "date" }],
  ["Time", { find: findTimes, type: "time" }],
  ["Money", { find: findMoney, type: "money" }],
  ["Phone", { find: findPhones, type: "phone" }],
  ["Number", { find: findNumbers, type: "number" }],
]);

const countryOf = perLocale((locale) => locale.region);

function findPlaces(type: string, text: string, locale: string): Found[] {
  return findAddresses(text, { country: countryOf(locale) }).filter((mention) => mention.type === type);
}

const UNIT_WORD = "(?:Apt|Apartment|Flat|Suite|Ste|Unit|Room|Rm)";
const UNIT = String.raw`,? (?:#|${UNIT_WORD}\.? #?)[\w-]{1,6}|,? \w{1,6} [Ff]loor`;
const TOWN = String.raw`(?!${UNIT_WORD}\.? #?(?:\d|[A-Z]\d*\b))(?:St\. |[A-Z][A-Za-z'-]+ (?:d[aeo]s? )?){0,2}[A-Z][A-Za-z'-]{2,}\b`;
const REGION = String.raw`(?:,? [A-Z]{2}\b|, [A-Z][a-z]+(?: [A-Z][a-z]+)?(?=,? \d{5}))`;
const POSTCODE = String.raw`\.?,? (?:\d{5}(?:-\d{3,4})?|[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z][A-Z\d])\b`;
const NO_TOWN = "Case|Docket|File|Application|Petition|Project|Map|Parcel|Lot|Ward|Zone";
const LOCALITY = new RegExp(
  String.raw`^\.?(?:${UNIT})?(?:,\s{1,2}| in | - |\s{1,2}(?=${TOWN}(?:,|${REGION}?${POSTCODE})))(?!(?:${NO_TOWN}|${NO_TOWN.toUpperCase()})\b)(${TOWN})(?!:| #| \d{1,4}\b)` +
    `(?:${REGION})?(?:${POSTCODE})?`,
);
const MAX_LOCALITY_LENGTH = 100;

/** The town and postcode written after an address. Without them, a namesake in another town would get a pin. */
export function localityAfter(text: string, end: number, locale: string): string {
  const after = text.slice(end, end + MAX_LOCALITY_LENGTH);
  const [locality = "", town = ""] = LOCALITY.exec(fold(after)) ?? [];
  if (!locality || readDateParts(town.split(" ")[0] ?? "", locale)) return "";
  return `, ${after.slice(locality.lastIndexOf(town), locality.length)}`;
}
