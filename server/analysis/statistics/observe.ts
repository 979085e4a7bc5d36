import { append } from "../../lib/group-by.ts";
import type { Link, Look } from "../../model/analysis/listing.ts";
import type { Notations } from "../../model/source/run.ts";
import type { Amount } from "../../values/terms.ts";
import { mergeByPlace } from "../merge/merge.ts";
import { subjectOf } from "../subject.ts";
import type { Sighted } from "./months.ts";
import { amountIn } from "./read-values.ts";

/** One unit in one month, as the last listing of it that gave a number had it. */
export interface Observation {
  month: string;
  listing: Sighted;
  notations: Notations;
  amount?: Amount;
  /** How many listings of the unit there were that month. */
  listings: number;
}

type Sighting = { listing: Sighted; look: Look };

/** Merges reposts and copies as a place's page does, and gives each unit once for each month in which it was on offer. */
export function observeUnits(versions: Sighted[], links: Link[], field: string, country: string): Observation[] {
  const subjects = versions.map((version) => subjectOf(version, country));
  const latest = latestVersions(versions);
  return mergeByPlace(subjects, links).flatMap(({ members }) => {
    const byMonth = new Map<string, Sighting[]>();
    for (const { listing } of members as typeof subjects) {
      for (const [month, look] of listing.looks) {
        if (latest.get(`${listing.id} ${month}`) === listing) append(byMonth, month, { listing, look });
      }
    }
    return [...byMonth].map(([month, sightings]) => ({
      month,
      ...lastWord(sightings, field),
      listings: sightings.length,
    }));
  });
}

/** A listing that was changed or moved within a month counts as it was last. Versions come in order. */
function latestVersions(versions: Sighted[]): Map<string, Sighted> {
  return new Map(
    versions.flatMap((version) => [...version.looks.keys()].map((month) => [`${version.id} ${month}`, version])),
  );
}

function lastWord(sightings: Sighting[], field: string): Pick<Observation, "listing" | "notations" | "amount"> {
  const order = ({ listing, look }: Sighting): string => `${look.observedAt} ${listing.firstSeen} ${listing.id}`;
  const read = sightings
    .sort((a, b) => (order(a) < order(b) ? 1 : -1))
    .map(({ listing, look: { notations } }) => ({
      listing,
      notations,
      amount: amountIn(listing.record, field, notations),
    }));
  return read.find(({ amount }) => amount) ?? (read[0] as (typeof read)[number]);
}
