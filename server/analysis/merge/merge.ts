import { wordsOf } from "../../address/tokens.ts";
import { remember } from "../../lib/collections.ts";
import { append, groupBy } from "../../lib/group-by.ts";
import { type Link, placeIdOf } from "../../model/analysis/listing.ts";
import { pinOf } from "../../model/layer/layer.ts";
import { NameIndex } from "../name-index.ts";
import { type Occupant, Occupants } from "./occupants.ts";
import { areApart, type Seen, traitsOf, whySame } from "./why-same.ts";

interface Pair {
  one: Seen;
  other: Seen;
  evidence: string[];
}

/** In a tower with thousands of listings, each is compared with only this many of those most like it. */
const WINDOW = 25;
const kinds = new WeakMap<Occupant, { count: number; members: Map<string, Seen> }>();

/** Merges a layer's listings, place by place. `placedAs` may put one where another is. */
export function mergeByPlace(subjects: Seen[], links: Link[], placedAs = (one: Seen): Seen => one): Occupant[] {
  const linksOf = groupBy(links.entries(), ([, link]) => link.features[0]);
  return [...groupBy(subjects, (one) => placeOf(placedAs(one))).values()].flatMap((here) => {
    const said = [...new Set(here.map(({ listing }) => listing.id))].flatMap((id) => linksOf.get(id) ?? []);
    return mergeListings(
      here,
      said.sort(([a], [b]) => a - b).map(([, link]) => link),
    );
  });
}

/** Equal for listings at one door, whether or not it has a pin. */
export function placeOf({ listing, premises }: Seen): string {
  return (
    placeIdOf(listing.geocoding) ?? premises ?? pinOf(listing.geocoding)?.join() ?? wordsOf(listing.query).join(" ")
  );
}

/** Merges the listings at one place. People's links come oldest first. */
export function mergeListings(subjects: Seen[], links: Link[]): Occupant[] {
  const alone = [...groupBy(subjects, ({ listing }) => listing.id).values()].map((members) => ({ members, ties: [] }));
  if (alone.length < 2) return alone;
  const occupants = new Occupants(alone, links);
  const pairs = withoutAmbiguous(likelyPairs(subjects)).sort((a, b) => b.evidence.length - a.evidence.length);
  for (const { one, other, evidence } of pairs)
    occupants.unite({ features: [one.listing.id, other.listing.id], evidence }, conflict);
  return occupants.all();
}

/** A listing with no unit must not chain two flats together. */
function conflict(one: Occupant, other: Occupant): boolean {
  const others = kindsOf(other);
  return kindsOf(one).some((member) => others.some((rival) => areApart(member, rival)));
}

/** One member for each unit and size. An occupant only gains members, so only the new ones are looked at. */
function kindsOf(occupant: Occupant): Seen[] {
  const known = remember(kinds, occupant, () => ({ count: 0, members: new Map() }));
  for (const member of occupant.members.slice(known.count))
    known.members.set(`${member.unit?.key} ${traitsOf(member).bedrooms}`, member);
  known.count = occupant.members.length;
  return [...known.members.values()];
}

function likelyPairs(subjects: Seen[]): Pair[] {
  const buckets = new Map<string, Seen[]>();
  for (const subject of subjects) for (const key of keysOf(subject)) append(buckets, key, subject);
  const neighbours = new Map<Seen, Seen[]>();
  for (const bucket of buckets.values()) {
    for (const [at, one] of bucket.entries()) {
      for (const other of bucket.slice(at + 1, at + 1 + WINDOW)) append(neighbours, one, other);
    }
  }
  const byName = new NameIndex(subjects);
  return subjects.flatMap((one) =>
    [...new Set([...(neighbours.get(one) ?? []), ...byName.like(one.names)])].flatMap((other) => {
      const evidence = one.listing.id !== other.listing.id && whySame(one, other);
      return evidence ? { one, other, evidence } : [];
    }),
  );
}

function keysOf(subject: Seen): string[] {
  const { bedrooms, price, floorArea, title } = traitsOf(subject);
  const { unit, phones, licences, names } = subject;
  return [
    unit && `unit ${unit.key}`,
    title && `title ${title}`,
    price !== undefined && `price ${price} ${bedrooms}`,
    ...phones.flatMap((phone) => [`phone ${phone}`, `phone ${phone} ${bedrooms} ${floorArea}`]),
    ...licences.map(({ keys }) => `licence ${keys[0]}`),
    ...names.map(({ letters }) => `name ${letters}`),
  ].flatMap((key) => key || []);
}

/** A listing with no unit that fits two units equally well is neither's. */
function withoutAmbiguous(pairs: Pair[]): Pair[] {
  const looseEnd = ({ one, other }: Pair): Seen | undefined =>
    !one.unit === !other.unit ? undefined : one.unit ? other : one;
  const byLooseEnd = groupBy(pairs, looseEnd);
  return [...byLooseEnd].flatMap(([loose, group]) => {
    const units = new Set(group.map(({ one, other }) => (one.unit ?? other.unit)?.key));
    return loose && units.size > 1 ? [] : group;
  });
}
