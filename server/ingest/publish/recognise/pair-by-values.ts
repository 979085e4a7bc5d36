import { append } from "../../../lib/group-by.ts";
import { type Likeness, likenessOf, type Profile } from "./profile.ts";

/** The weight of a value that few records share, such as a name. */
export const TELLING_WEIGHT = 0.5;
const MIN_SHARE_ELSEWHERE = 0.8;
// A record is compared with those that share a rare value with it or, failing that, its rarest.
const RARE_COUNT = 10;
const MAX_COMPARED = 500;

/** Says which record of one list is which of another, going by their values alone. The most alike are paired first. */
export function pairByValues<A extends { profile: Profile }, B extends { profile: Profile }>(
  these: A[],
  those: B[],
): Map<A, B> {
  const index = new Map<string, B[]>();
  for (const other of these.length ? those : []) for (const mark of marksOf(other.profile)) append(index, mark, other);
  const candidates = these.flatMap((one) =>
    [...neighboursOf(one.profile, index)].flatMap((other) => {
      const likeness = likenessOf(one.profile, other.profile);
      return isAlike(likeness) ? { one, other, score: scoreOf(likeness, one.profile, other.profile) } : [];
    }),
  );
  const [pairs, taken] = [new Map<A, B>(), new Set<B>()];
  for (const { one, other } of candidates.sort((a, b) => b.score - a.score)) {
    if (pairs.has(one) || taken.has(other)) continue;
    pairs.set(one, other);
    taken.add(other);
  }
  return pairs;
}

/** An address alone is not enough: a shop that closes is followed by another. */
function isAlike({ sameAddress, weight, share }: Likeness): boolean {
  if (sameAddress) return weight >= TELLING_WEIGHT || share >= 0.5;
  return weight >= 3 * TELLING_WEIGHT || (weight >= TELLING_WEIGHT && share >= MIN_SHARE_ELSEWHERE);
}

/** Between equals, the pair wins in which neither has words to spare. */
function scoreOf({ sameAddress, weight, share }: Likeness, a: Profile, b: Profile): number {
  const spare = Math.abs(a.whole.length - b.whole.length) / (a.whole.length + b.whole.length + 1);
  return Number(sameAddress ?? 0.5) + share + weight - spare / 10;
}

function neighboursOf<B>(profile: Profile, index: Map<string, B[]>): Set<B> {
  const groups = marksOf(profile)
    .flatMap((mark) => (index.has(mark) ? [index.get(mark) as B[]] : []))
    .sort((a, b) => a.length - b.length);
  return new Set(groups.filter(({ length }, at) => length <= (at ? RARE_COUNT : MAX_COMPARED)).flat());
}

function marksOf({ address, place, values }: Profile): string[] {
  const texts = values.map(({ text }) => text);
  const all = [address, ...texts.toSorted()].join("|");
  return [...new Set([all, place, address, ...texts])].filter((mark): mark is string => Boolean(mark));
}
