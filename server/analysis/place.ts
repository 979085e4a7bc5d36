import { groupBy } from "../lib/group-by.ts";
import type { Link } from "../model/analysis/listing.ts";
import type { Place, PlacedVersion, PlaceEvent, PlaceListing, PlaceOccupant } from "../model/analysis/place.ts";
import type { DataRecord } from "../model/record.ts";
import { hasPlainerTexts } from "../values/type-field.ts";
import { mergeListings } from "./merge/merge.ts";
import { traitsOf } from "./merge/why-same.ts";
import { meansClosed } from "./status-words.ts";
import { type Subject, subjectOf, textsWithRole, titleOf } from "./subject.ts";

type Placed = Subject<PlacedVersion>;

const byText = new Intl.Collator("en", { numeric: true }).compare;

/** Who is and was at a place, and what has happened there. Versions come oldest first. */
export function storyOf(
  versions: PlacedVersion[],
  links: Link[],
  country: string,
): Pick<Place, "occupants" | "events"> {
  const subjects = versions.map((version) => subjectOf(version, country));
  const lives = groupBy(subjects, ({ listing }) => listing.id);
  const merged = mergeListings(subjects, links).map(({ members, ties }) => ({
    ids: new Set(members.map(({ listing }) => listing.id)),
    ties,
  }));
  const lastWords = new Map(links.map((link) => [link.features.toSorted().join(), link]));
  const occupants = merged.map(({ ids, ties }): PlaceOccupant => {
    const latest = [...ids].map((id) => lives.get(id)?.at(-1) as Placed).sort(currentFirst);
    const standing = latest.filter(({ listing }) => listing.current);
    const closed = standing.filter(({ listing }) => textsWithRole(listing.record, "status").some(meansClosed));
    // An old licence is outdone by a new one in the same register.
    const objection = closed.find(({ listing: { source } }) =>
      standing.every((other) => other.listing.source !== source || closed.includes(other)),
    );
    const partsThem = ({ same, features }: Link): boolean =>
      !same && features.every((id) => lives.has(id)) && ids.has(features[0]) !== ids.has(features[1]);
    return {
      name: nameOf(latest.find((subject) => titleOf(subject)) ?? (latest[0] as Placed)),
      unit: latest.find(({ unit }) => unit)?.unit?.text ?? "",
      current: standing.length > closed.length,
      saysClosed: objection && textsWithRole(objection.listing.record, "status")[0],
      listings: latest.map(listingOf),
      ties,
      splits: [...lastWords.values()].filter(partsThem),
    };
  });
  return {
    occupants: occupants.sort(
      (a, b) => Number(b.current) - Number(a.current) || byText(a.unit, b.unit) || byText(a.name, b.name),
    ),
    events: [...lives.values()].flatMap(eventsOf).sort((a, b) => byText(b.at, a.at) || byText(a.name, b.name)),
  };
}

/** A site's name for a business is the one over its door, so an imported register's comes after. */
function currentFirst({ listing: a }: Placed, { listing: b }: Placed): number {
  const isImported = ({ url }: PlacedVersion): number => Number(url.startsWith("import:"));
  return (
    Number(b.current) - Number(a.current) ||
    isImported(a) - isImported(b) ||
    byText(b.lastSeen, a.lastSeen) ||
    byText(a.id, b.id)
  );
}

function nameOf(subject: Placed): string {
  const { bedrooms } = traitsOf(subject);
  const home = bedrooms === undefined ? "Home" : bedrooms ? `${bedrooms}-bedroom home` : "Studio";
  return titleOf(subject) || (subject.isHome ? home : `Listing in ${subject.listing.layer}`);
}

function listingOf(subject: Placed): PlaceListing {
  const { id, layer, source, record, query, url, pageHash, fetchedAt, firstSeen, lastSeen, current } = subject.listing;
  return {
    ...{ id, name: nameOf(subject), layer, source, record: asWritten(record), query },
    ...{ url, pageHash, fetchedAt, firstSeen, lastSeen, current },
  };
}

function eventsOf(life: Placed[]): PlaceEvent[] {
  return life.flatMap((subject, at): PlaceEvent[] => {
    const { id: feature, layer, change, observedAt, fromRun, record, next } = subject.listing;
    const about = { feature, layer, name: nameOf(subject) };
    const before = life[at - 1]?.listing;
    const stayed = before?.untilRun === fromRun;
    const fields = stayed ? differences(before.record, record) : undefined;
    const arrival = stayed ? "changed" : change === "added" ? "added" : "moved-here";
    const events: PlaceEvent[] = fields?.length === 0 ? [] : [{ ...about, at: observedAt, change: arrival, fields }];
    if (!next || life[at + 1]?.listing.fromRun === subject.listing.untilRun) return events;
    const to = !next.gone && next.placeId ? { id: next.placeId, address: next.address ?? "" } : undefined;
    return [...events, { ...about, at: next.at, change: next.gone ? "gone" : "moved-away", to }];
  });
}

function differences(before: DataRecord, after: DataRecord): PlaceEvent["fields"] {
  return Object.keys({ ...asWritten(before), ...asWritten(after) })
    .filter((field) => JSON.stringify(before[field]) !== JSON.stringify(after[field]))
    .map((field) => ({ field, before: before[field], after: after[field] }));
}

function asWritten(record: DataRecord): DataRecord {
  const { typed: _, ...written } = record;
  return hasPlainerTexts(record) ? written : record;
}
