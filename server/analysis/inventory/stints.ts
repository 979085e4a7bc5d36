import { firstIndexWhere, remember } from "../../lib/collections.ts";
import { groupBy } from "../../lib/group-by.ts";
import type { ListingVersion, Look, SeenListing } from "../../model/analysis/listing.ts";
import type { Correction } from "../../model/layer/merged.ts";
import { type DataRecord, textsOf } from "../../model/record.ts";
import { readingOf } from "../../model/source/run.ts";
import { placeOf } from "../merge/merge.ts";
import { isSameName, matchNames, namesToCompare } from "../names.ts";
import { meansClosed, meansNotYetOpen, readLicenceDay } from "../status-words.ts";
import { type Subject, subjectOf } from "../subject.ts";

/** A version of a listing, with its fields lined up. Its `id` is its stint's. */
export interface Dated extends SeenListing {
  feature: string;
  /** As its source names the fields. */
  own: DataRecord;
  /** The look that first had it, and the one that no longer did. */
  look: Look;
  until?: string;
  /** The words in which it says that the business is not open. */
  says?: string;
  /** It has only been asked for, so it is no word on whether the business has closed. */
  isApplication?: boolean;
}

/**
 * A feature for as long as it stood for one name at one address. A source may give a new tenant the old one's row, so
 * that a feature's id proves little.
 */
export interface Stint {
  id: string;
  feature: string;
  source: string;
  place: string;
  /** Oldest first. */
  versions: Subject<Dated>[];
  last: Subject<Dated>;
  /** It was in its source's first look, and so may be far older. */
  isFromStart: boolean;
  /** Its source's latest look found it. */
  isSeen: boolean;
  /** The same feature's next stint. */
  next?: Stint;
}

export type Liner = (source: string, record: DataRecord) => DataRecord;

type Reading = { looks: Look[]; corrections: Correction[]; country: string };

const YES = /^(y|yes|true|x|1|sim|s[ií]|oui|ja)$/i;

/** Cuts each feature's versions, which come oldest first, where its name or its address changes. */
export function stintsOf(versions: ListingVersion[], { looks, corrections, country }: Reading, line: Liner): Stint[] {
  const corrected = groupBy(corrections, ({ feature }) => feature);
  const bySource = groupBy(looks, ({ source }) => source);
  const absences = new Map<Look, Set<string>>();
  const stints: Stint[] = [];
  for (const [feature, life] of groupBy(versions, ({ id }) => id)) {
    const { source } = life[0];
    const own = bySource.get(source) ?? [];
    let stint: Stint | undefined;
    for (const version of life) {
      const from = firstIndexWhere(own, ({ runId }) => runId >= version.fromRun);
      const to = firstIndexWhere(own, ({ runId }) => runId >= (version.untilRun ?? Infinity));
      // A replay or a review has read the same look again.
      if (from === to) continue;
      let seen = to - 1;
      while (seen > from && absentFrom(own[seen] as Look, absences).has(feature)) seen--;
      const [look, latest] = [own[from] as Look, own[seen] as Look];
      const record = line(source, version.record);
      const listing: Dated = {
        ...version,
        ...{ feature, own: version.record, record, look, until: own[to]?.observedAt, lastSeen: latest.observedAt },
      };
      const evidence = corrected.has(feature)
        ? line(source, withFormer(version.record, corrected.get(feature)))
        : record;
      const subject = subjectOf(evidence === record ? listing : { ...listing, record: evidence }, country);
      subject.listing = listing;
      if (!stint || isAnother(stint.last, subject)) {
        const next: Stint = {
          ...{ id: `${feature}~${version.fromRun}`, feature, source, place: "", versions: [], last: subject },
          ...{ isFromStart: from === 0, isSeen: false },
        };
        if (stint) stint.next = next;
        stints.push(next);
        stint = next;
      }
      listing.id = stint.id;
      stint.versions.push(subject);
      Object.assign(stint, { last: subject, place: placeOf(subject), isSeen: seen === own.length - 1 });
    }
  }
  for (const stint of stints) markClosures(stint);
  return stints;
}

/** Reads each version's status. A licence that is pending again after being in force is only being renewed. */
export function markClosures({ versions }: Stint): void {
  let wasOpen = false;
  for (const { listing } of versions) {
    const status = textsOf(listing.record.status)[0] ?? "";
    listing.isApplication = !wasOpen && status !== "" && meansNotYetOpen(status);
    listing.says = listing.isApplication ? `has the status "${status}"` : closureIn(listing);
    wasOpen ||= !listing.says;
  }
}

/** A closing day that is still to come closes nothing. */
function closureIn({ record, look: { notations }, lastSeen }: Dated): string | undefined {
  const [status = "", closed = ""] = [textsOf(record.status)[0], textsOf(record.closed_on)[0]];
  const day = closed && readLicenceDay(closed, readingOf(notations, "closed_on").locale);
  if (day && day <= lastSeen) return `closed on ${day}`;
  if (status && meansClosed(status)) return `has the status "${status}"`;
  return YES.test(closed) ? "marked as closed" : undefined;
}

export function sinceOf({ versions }: Stint): string {
  return (versions[0] as Subject<Dated>).listing.look.observedAt;
}

/** When its source stopped listing it as open. Nothing, while it still does. */
export function untilOf({ versions, last }: Stint): string | undefined {
  if (!last.listing.says) return last.listing.until;
  return versions[versions.findLastIndex(({ listing }) => !listing.says) + 1]?.listing.look.observedAt;
}

/** A corrected name or phone still ties a listing to those that have it as its source does. */
function withFormer(record: DataRecord, corrections: Correction[] = []): DataRecord {
  const former = corrections.filter(({ field, was }) => was && Object.hasOwn(record, field));
  const both = former.map(({ field, was }) => [field, [...textsOf(record[field]), ...textsOf(was ?? undefined)]]);
  return { ...record, ...Object.fromEntries(both) };
}

/** A new pin for the same words is no move. */
function isAnother(before: Subject<Dated>, now: Subject<Dated>): boolean {
  const name = matchNames(...namesToCompare(before, now));
  const hasMoved = before.listing.query !== now.listing.query && placeOf(before) !== placeOf(now);
  return hasMoved || (name !== undefined && !isSameName(name) && !now.isHome);
}

function absentFrom(look: Look, absences: Map<Look, Set<string>>): Set<string> {
  return remember(absences, look, () => new Set(look.absent));
}
