import { remember } from "../../lib/collections.ts";
import { append, groupBy } from "../../lib/group-by.ts";
import type { Link, Tie } from "../../model/analysis/listing.ts";
import { textsOf } from "../../model/record.ts";
import { mergeByPlace } from "../merge/merge.ts";
import { type Occupant, Occupants } from "../merge/occupants.ts";
import type { Seen } from "../merge/why-same.ts";
import { type Stint, sinceOf } from "./stints.ts";
import { areListedTogether, type Tenancy, tenancyMaker } from "./tenancy.ts";
import { type Shared, whyContinued } from "./why-continued.ts";

/** One business or home, through all its names and addresses. */
export interface Business {
  /** Oldest first. */
  stints: Stint[];
  ties: Tie[];
}

export interface Followed {
  businesses: Business[];
  /** Each names a stint of two businesses that may be one. */
  doubts: Tie[];
}

type Pairs = Map<Tenancy, Map<Tenancy, Shared>>;

/** No business has had more names and addresses than this. Whatever more of them share is a chain's, or a placeholder. */
const MAX_SHARERS = 8;

/**
 * Merges the listings at each door, as a place's page does, and then follows each business to its other doors and names.
 * `rowNumbers` are the columns in which sources number their own rows.
 */
export function followBusinesses(stints: Stint[], said: Link[], rowNumbers: string[]): Followed {
  const byId = new Map(stints.map((stint) => [stint.id, stint]));
  const stintOf = ({ listing }: Seen): Stint => byId.get(listing.id) as Stint;
  const stintsIn = ({ members }: Occupant): Stint[] => [...new Set(members.map(stintOf))];
  const links = ofStints(said, stints);
  const atDoors = mergeByPlace(stints.flatMap(tellingVersions), links, (one) => stintOf(one).last);
  const tenancies = atDoors.map(stintsIn).map(tenancyMaker(stints));
  const tenancyOf = new Map(tenancies.flatMap((tenancy) => tenancy.stints.map((stint) => [stint, tenancy])));

  const verdicts = [...likelyPairs(tenancies, tenancyOf, rowNumbers)].flatMap(([one, others]) =>
    [...others].flatMap(([other, shared]) => {
      const verdict = whyContinued(one, other, shared);
      const features = [one, other].map((tenancy) => tenancy.stints[0]?.id) as Tie["features"];
      return verdict ? { isSure: verdict.isSure, tie: { features, evidence: verdict.evidence } } : [];
    }),
  );
  const occupants = new Occupants(atDoors, links);
  const tenanciesIn = (occupant: Occupant): Tenancy[] => [
    ...new Set(stintsIn(occupant).map((stint) => tenancyOf.get(stint) as Tenancy)),
  ];
  const conflict = (one: Occupant, other: Occupant): boolean => {
    const theirs = tenanciesIn(other);
    return tenanciesIn(one).some((a) => theirs.some((b) => areListedTogether(a, b)));
  };
  verdicts.sort((a, b) => b.tie.evidence.length - a.tie.evidence.length);
  for (const { tie, isSure } of verdicts) if (isSure) occupants.unite(tie, conflict);

  const isOpen = ({ features }: Tie): boolean => {
    const [one, other] = features.map((id) => occupants.of(id)) as [Occupant, Occupant];
    return one !== other && !occupants.areSplit(one, other);
  };
  return {
    businesses: occupants
      .all()
      .map((occupant) => ({ stints: stintsIn(occupant).sort(oldestFirst), ties: occupant.ties })),
    doubts: verdicts.map(({ tie }) => tie).filter(isOpen),
  };
}

export function oldestFirst(one: Stint, other: Stint): number {
  const [a, b] = [sinceOf(one) + one.id, sinceOf(other) + other.id];
  return a < b ? -1 : Number(a > b);
}

/** A link that names a feature is about what the feature stood for when the link was made. */
function ofStints(links: Link[], stints: Stint[]): Link[] {
  const lives = groupBy(links.length ? stints : [], ({ feature }) => feature);
  return links.map((link) => {
    const named = link.features.map((id) => {
      const life = lives.get(id);
      return life ? (life.findLast((stint) => sinceOf(stint) <= link.decidedAt) ?? life[0]).id : id;
    });
    return { ...link, features: named as Link["features"] };
  });
}

/** A business whose opening hours changed every week would crowd out its neighbours. */
function tellingVersions({ versions, last }: Stint): Seen[] {
  if (versions.length < 2 || last.isHome || !last.names.length) return versions;
  const keyOf = ({ names, phones, licences, unit }: Seen): string =>
    [names.map(({ letters }) => letters), phones, licences.map(({ text }) => text), unit?.key].join("|");
  return [...new Map(versions.map((version) => [keyOf(version), version])).values()];
}

function likelyPairs(tenancies: Tenancy[], tenancyOf: Map<Stint, Tenancy>, rowNumbers: string[]): Pairs {
  const pairs: Pairs = new Map();
  const order = new Map(tenancies.map((tenancy, at) => [tenancy, at]));
  const sharedBy = (one: Tenancy, other: Tenancy): Shared => {
    const [first, second] = (order.get(one) as number) < (order.get(other) as number) ? [one, other] : [other, one];
    return remember(
      remember(pairs, first, () => new Map()),
      second,
      () => ({}),
    );
  };
  const keys: Record<"licence" | "page" | "phone" | "name" | "firstWord", (tenancy: Tenancy) => string[]> = {
    licence: ({ licences }) => licences.flatMap((number) => number.keys),
    page: ({ pages }) => pages,
    phone: ({ phones }) => phones,
    name: ({ signs, names }) => (signs.length ? signs : names).map(({ letters }) => letters),
    firstWord: ({ signs, stints }) => signs.map(({ words }) => `${stints[0]?.place} ${words[0]}`),
  };
  for (const kind of Object.keys(keys) as (keyof typeof keys)[]) {
    const sharers = new Map<string, Tenancy[]>();
    for (const tenancy of tenancies) for (const key of new Set(keys[kind](tenancy))) append(sharers, key, tenancy);
    for (const group of sharers.values()) {
      if (group.length < 2 || group.length > MAX_SHARERS) continue;
      const all = group.flatMap((one, at) => group.slice(at + 1).map((other): [Tenancy, Tenancy] => [one, other]));
      if (!all.some((pair) => areListedTogether(...pair))) for (const pair of all) sharedBy(...pair)[kind] = true;
    }
  }
  for (const [stint, one] of tenancyOf) {
    const other = stint.next && tenancyOf.get(stint.next);
    if (!other || other === one) continue;
    const numberIn = (of?: Stint): string =>
      rowNumbers.flatMap((column) => textsOf(of?.last.listing.record[column])).join();
    const isNumbered = numberIn(stint) !== "" && numberIn(stint) === numberIn(stint.next);
    Object.assign(sharedBy(one, other), { feature: true }, isNumbered && { rowNumber: true });
  }
  return pairs;
}
