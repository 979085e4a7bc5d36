import { wordsOf } from "../../address/tokens.ts";
import { append, groupBy } from "../../lib/group-by.ts";
import { type Link, placeIdOf } from "../../model/analysis/listing.ts";
import { pinOf } from "../../model/layer/layer.ts";
import { NameIndex } from "../name-index.ts";
import { areApart, type Seen, traitsOf, whySame } from "./why-same.ts";

/** Why two listings are taken to be one. */
export interface Tie {
  features: [string, string];
  evidence: string[];
  /** Set where a person said so. */
  link?: Link;
}

/** One business or home, with every version of every listing of it. */
export interface Occupant {
  members: Seen[];
  ties: Tie[];
}

interface Pair {
  one: Seen;
  other: Seen;
  evidence: string[];
}

/** In a tower with thousands of listings, each is compared with only this many of those most like it. */
const WINDOW = 25;

/** Merges a layer's listings, place by place. `placedAs` may put one where another is. */
export function mergeByPlace(subjects: Seen[], links: Link[], placedAs = (one: Seen): Seen => one): Occupant[] {
  const linksOf = groupBy(links.entries(), ([, link]) => link.features[0]);
  const placeOf = ({ listing, premises }: Seen): string =>
    placeIdOf(listing.geocoding) ?? premises ?? pinOf(listing.geocoding)?.join() ?? wordsOf(listing.query).join(" ");
  return [...groupBy(subjects, (one) => placeOf(placedAs(one))).values()].flatMap((here) => {
    const said = [...new Set(here.map(({ listing }) => listing.id))].flatMap((id) => linksOf.get(id) ?? []);
    return mergeListings(
      here,
      said.sort(([a], [b]) => a - b).map(([, link]) => link),
    );
  });
}

/** Merges the listings at one place. People's links, oldest first, outrank the evidence, and a later one an earlier. */
export function mergeListings(subjects: Seen[], links: Link[]): Occupant[] {
  const byFeature = groupBy(subjects, ({ listing }) => listing.id);
  const occupants = new Map([...byFeature].map(([id, members]): [string, Occupant] => [id, { members, ties: [] }]));
  if (occupants.size < 2) return [...occupants.values()];
  const keptApart = new Map<string, string[]>();

  function unite(tie: Tie): void {
    const [small, large] = tie.features.map((id) => occupants.get(id)).sort((a, b) => sizeOf(a) - sizeOf(b));
    if (!small || !large || small === large) return;
    const isSplit = small.members.some(({ listing }) =>
      keptApart.get(listing.id)?.some((id) => occupants.get(id) === large),
    );
    if (isSplit || (!tie.link && conflict(small, large))) return;
    for (const member of small.members) {
      large.members.push(member);
      occupants.set(member.listing.id, large);
    }
    large.ties.push(...small.ties, tie);
  }

  for (const link of links.toReversed()) {
    const [one, other] = link.features;
    if (link.same) unite({ features: link.features, evidence: [], link });
    else if (occupants.get(one) !== occupants.get(other)) {
      append(keptApart, one, other);
      append(keptApart, other, one);
    }
  }
  const pairs = withoutAmbiguous(likelyPairs(subjects)).sort((a, b) => b.evidence.length - a.evidence.length);
  for (const { one, other, evidence } of pairs) unite({ features: [one.listing.id, other.listing.id], evidence });
  return [...new Set(occupants.values())];
}

function sizeOf(occupant: Occupant | undefined): number {
  return occupant?.members.length ?? 0;
}

/** A listing with no unit must not chain two flats together. */
function conflict(one: Occupant, other: Occupant): boolean {
  const kindsOf = ({ members }: Occupant): Seen[] => [
    ...new Map(members.map((member) => [`${member.unit?.key} ${traitsOf(member).bedrooms}`, member])).values(),
  ];
  const others = kindsOf(other);
  return kindsOf(one).some((member) => others.some((rival) => areApart(member, rival)));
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
