import { wordsOf } from "../../address/tokens.ts";
import { remember } from "../../lib/collections.ts";
import type { SeenListing } from "../../model/analysis/listing.ts";
import type { FieldRole } from "../../model/layer/field-roles.ts";
import { textsOf } from "../../model/record.ts";
import { textToType } from "../../values/type-field.ts";
import { matchNumbers } from "../licence-numbers.ts";
import { areAkin, matchNames, namesToCompare } from "../names.ts";
import { fieldsWithRole, type Subject, sharesPhone, textsWithRole } from "../subject.ts";
import { matchUnits } from "../units.ts";

export type Seen = Subject<SeenListing>;

/** What tells one home from the next, where no unit does. */
interface Traits {
  bedrooms?: number;
  bathrooms?: number;
  floorArea?: number;
  price?: number;
  title?: string;
}

/** A repost often asks a little less, or a little more. */
const MAX_PRICE_CHANGE = 0.1;
const traits = new WeakMap<Seen, Traits>();

/** The evidence that two listings at one place are one business or one home. Nothing if there is too little. */
export function whySame(one: Seen, other: Seen): string[] | undefined {
  if (areApart(one, other)) return undefined;
  const areNamed = !one.isHome && !other.isHome && one.names.length + other.names.length > 0;
  return (areNamed ? sameBusiness : sameHome)(one, other)?.flatMap((note) => note || []);
}

/** No likeness outweighs these. */
export function areApart(one: Seen, other: Seen): boolean {
  return matchUnits(one.unit, other.unit) === "different" || agreement(one, other, "bedrooms") === false;
}

function sameBusiness(one: Seen, other: Seen): (string | false)[] | undefined {
  const names = namesToCompare(one, other);
  const name = matchNames(...names);
  const [phone, unit] = [phoneAgreement(one, other), matchUnits(one.unit, other.unit) === "same"];
  const licence = matchNumbers(one.licences, other.licences) === "same";
  // With no phone to go by, two that one source lists are two.
  const isAkin = (phone ?? one.listing.source !== other.listing.source) && name !== "same" && areAkin(...names);
  // Neighbours may share a reception's phone, and one tenant follows another into a suite. Neither is enough alone.
  const isSame =
    name === "same" ||
    (name === "close" && (unit || phone !== false)) ||
    isAkin ||
    (phone && (unit || licence || !name)) ||
    (licence && name !== "different");
  if (!isSame) return undefined;
  return [
    name === "same" && "same name",
    (name === "close" || isAkin) && "nearly the same name",
    unit && "same unit",
    phone === true && "same phone",
    licence && "same licence number",
  ];
}

function sameHome(one: Seen, other: Seen): (string | false)[] | undefined {
  const [bedrooms, bathrooms, area, price, title] = (
    ["bedrooms", "bathrooms", "floorArea", "price", "title"] as const
  ).map((trait) => agreement(one, other, trait));
  const [phone, unit] = [phoneAgreement(one, other), matchUnits(one.unit, other.unit) === "same"];
  const inOneBuilding = Boolean(one.premises) && one.premises === other.premises;
  const byUnit = unit && (phone || title || (inOneBuilding && one.isHome && other.isHome));
  // One landlord's twin flats look just like a repost, unless the rent is the same or the first advertisement has ended.
  const isRepriced = !price && bedrooms && isRepricing(one, other);
  const onTwoSites = one.listing.source !== other.listing.source;
  const hasOneOwner = phone || title || (phone === undefined && inOneBuilding && bedrooms && (area || onTwoSites));
  const byLikeness = hasOneOwner && bathrooms !== false && area !== false && (price || (phone && isRepriced));
  if (!byUnit && !byLikeness) return undefined;
  return [
    unit && "same unit",
    phone === true && "same phone",
    title === true && "same title",
    bedrooms === true && "same bedrooms",
    area === true && "same floor area",
    price ? "same price" : isRepriced === true && "reposted at a similar price",
  ];
}

function isRepricing(one: Seen, other: Seen): boolean {
  const [a = Number.NaN, b = Number.NaN] = [traitsOf(one).price, traitsOf(other).price];
  const inTurn = one.listing.lastSeen < other.listing.firstSeen || other.listing.lastSeen < one.listing.firstSeen;
  return inTurn && Math.abs(a - b) <= Math.max(a, b) * MAX_PRICE_CHANGE;
}

/** Nothing where either does not say. */
function agreement(one: Seen, other: Seen, trait: keyof Traits): boolean | undefined {
  const [a, b] = [traitsOf(one)[trait], traitsOf(other)[trait]];
  return a === undefined || b === undefined ? undefined : a === b;
}

function phoneAgreement(one: Seen, other: Seen): boolean | undefined {
  return one.phones.length && other.phones.length ? sharesPhone(one, other) : undefined;
}

export function traitsOf(subject: Seen): Traits {
  return remember(traits, subject, () => {
    const { record } = subject.listing;
    const amount = (role: FieldRole): number | undefined => {
      const [field = ""] = fieldsWithRole(Object.keys(record), role);
      return roughAmount(textToType(record, field) ?? textsOf(record[field])[0] ?? "");
    };
    return {
      bedrooms: amount("bedrooms"),
      bathrooms: amount("bathrooms"),
      floorArea: amount("floorArea"),
      price: amount("rent") ?? amount("price"),
      title: wordsOf(textsWithRole(record, "title")[0] ?? "").join(" ") || undefined,
    };
  });
}

/** The first number, in any notation: a mark before three digits groups them, and any other is a decimal point. */
function roughAmount(text: string): number | undefined {
  const digits = /\d+(?:[.,]\d+)?/.exec(text.replace(/(?<=\d)[.,\s'](?=\d{3}\b)/g, ""))?.[0];
  return digits ? Number(digits.replace(",", ".")) : /studio/i.test(text) ? 0 : undefined;
}
