import { groupBy } from "../../lib/group-by.ts";
import type { Link, Listing } from "../../model/analysis/listing.ts";
import { mergeByPlace } from "../merge/merge.ts";
import type { Seen } from "../merge/why-same.ts";
import type { Subject } from "../subject.ts";
import type { Judgement } from "./judge.ts";

/** A judgement, and the other listings of the same business or home that it also stands for. */
export interface Case extends Judgement {
  copies: Subject[];
}

/**
 * Gives each business or home once, as a place's page merges them. One that the last crawl did not find, such as the
 * old spelling of an address, gives way to one that it did. Otherwise listings that are judged differently stay apart.
 */
export function casesOf(judgements: Judgement[], absent: Set<string>, links: Link[]): Case[] {
  const judged = new Map(judgements.map((one) => [one.subject, one]));
  const subjects = [...judged.keys()] as Seen[];
  const isAbsent = ({ listing }: Subject): boolean => absent.has(listing.id);
  const present = groupBy(absent.size ? subjects.filter((one) => !isAbsent(one)) : [], nameOf);
  // A respelling may be what gained or lost it its pin.
  const successorOf = (one: Seen): Seen | undefined =>
    isAbsent(one) && nameOf(one)
      ? present.get(nameOf(one))?.find((other) => !hasPin(one.listing) || !hasPin(other.listing))
      : undefined;
  return mergeByPlace(subjects, links, (one) => successorOf(one) ?? one).flatMap(({ members }) => {
    const newestFirst = members.toSorted(
      (a, b) => Number(isAbsent(a)) - Number(isAbsent(b)) || b.listing.firstSeen.localeCompare(a.listing.firstSeen),
    );
    const newest = newestFirst[0] as Seen;
    const alike = groupBy(newestFirst, (one) => {
      const standing = isAbsent(one) && !isAbsent(newest) ? newest : one;
      return [judged.get(standing)?.outcome, ...standing.licences.map(({ keys }) => keys[0])].join();
    });
    return [...alike.values()].map(([first, ...copies]) => ({ ...(judged.get(first) as Judgement), copies }));
  });
}

function nameOf({ names: [name] }: Subject): string {
  return name?.letters ?? "";
}

function hasPin({ geocoding }: Listing): boolean {
  return geocoding.status === "matched";
}
