import { minBy } from "../../lib/collections.ts";
import { groupBy } from "../../lib/group-by.ts";
import { BY_HAND } from "../../model/layer/edit.ts";
import { type Conflict, type MergedRow, type Status, type StoryListing, sidesOf } from "../../model/layer/merged.ts";
import { type DataRecord, type FieldValue, textsOf } from "../../model/record.ts";
import { readingOf } from "../../model/source/run.ts";
import { readNames } from "../names.ts";
import { readLicenceDay } from "../status-words.ts";
import type { Business } from "./follow.ts";
import { type Claim, freshestFirst, keyOfValue } from "./freshest.ts";
import { type Dated, type Stint, sinceOf, untilOf } from "./stints.ts";

/** What is the same for all of a layer's rows. */
export interface Composing {
  /** In their order. */
  columns: string[];
  /** The columns that a person has corrected or filled in, by feature. */
  corrected: Map<string, string[]>;
  /** The analysts' own columns, which outlive the listing that they were put on. */
  ownColumns: string[];
  /** The features that a person has placed by correcting their address. */
  placed: Set<string>;
  dayOf(time: string): string;
  /** The text to read a typed value from, where it is not the one that is shown. */
  plainerText(listing: Dated, column: string): string | undefined;
}

/** These go with an address, and so come only from the listings at the row's own. */
const OF_THE_PLACE = ["address", "unit", "town", "region", "postcode", "latitude", "longitude"];
/** Sources differ in these without disagreeing. */
const NEVER_IN_CONFLICT = /^(legal_name|town|region|latitude|longitude|status|closed_on|url|link|href|page)$/i;
const MAX_QUOTED_LENGTH = 100;
const MAX_QUOTED_VALUES = 5;

/** One row for a business: where it is, whether it is open, and the freshest value of each column. */
export function mergedRow(id: string, { stints, ties }: Business, how: Composing): MergedRow {
  const listed = stints.filter((stint) => !untilOf(stint));
  const places = placesOf(stints, listed.length ? listed : lastToEnd(stints), how);
  const located = places[0]?.[0]?.of as Stint;
  const listers = new Set(listed.map(({ source }) => source));
  const objects = ({ last: { listing }, place, source }: Stint): boolean =>
    Boolean(listing.says) &&
    !listing.isApplication &&
    place === located.place &&
    !listers.has(source) &&
    // A register that purges its closed licences has not changed its mind. A later listing shows a fresh start.
    (!listing.until || listed.every((stint) => sinceOf(stint) <= (listing.until as string)));
  const objecting = stints.filter(objects);
  const status: Status = !listed.length ? "closed" : objecting.length ? "disputed" : "open";
  const standing = stints.filter((stint) => stint === located || !untilOf(stint) || objects(stint));
  const { here, rivalUnits } = atUnit(stints, standing, located.place);
  const { record, conflicts } = valuesOf(stints, standing, here, how);
  if (rivalUnits) conflicts.unshift(rivalUnits);
  if (places.length > 1) conflicts.unshift(conflictOf("address", places, ({ last }) => last.listing.record.address));

  const sourceOf = ({ source, last }: Stint): string => (last.listing.url === BY_HAND.url ? BY_HAND.source : source);
  const sources = [...new Set(standing.map(sourceOf))].sort();
  const dropped = [...groupBy(stints, sourceOf)].flatMap(([source, own]) =>
    sources.includes(source) ? [] : `${source} (${how.dayOf(latestOf(own.map(lastListedOf)) as string)})`,
  );
  const { query, geocoding, url } = located.last.listing;
  return {
    ...{ id, record, query, geocoding, url, firstSeen: sinceOf(stints[0] as Stint) },
    seenBy: [...new Set(standing.flatMap(({ isSeen, source }) => (isSeen ? source : [])))].sort(),
    lastSeen: latestOf(standing.flatMap(({ isSeen, last }) => (isSeen ? [] : last.listing.lastSeen))) ?? null,
    facts: {
      status,
      sources: sources.join("; "),
      dropped: dropped.sort().join("; ") || undefined,
      conflicts: [...new Set(objecting.map(objectionOf)), ...conflicts.map(describe)].join("; ") || undefined,
    },
    story: { listings: stints.map(listingOf), locatedBy: located.id, ties, conflicts, openedOn: openedOn(stints) },
  };
}

/** A misspelt address in one source does not take away the pin that another gives. */
function placesOf(stints: Stint[], standing: Stint[], { placed }: Composing): Claim<Stint>[][] {
  const byHand = standing.filter(({ feature }) => placed.has(feature));
  const speaking = new Set(byHand.length ? byHand : standing);
  const claims = stints.map((stint): Claim<Stint> => {
    const { query, geocoding } = stint.last.listing;
    const demerit = geocoding.status === "matched" ? 0 : query ? 1 : 2;
    const stands = speaking.has(stint);
    return { of: stint, source: stint.source, key: stint.place, since: sinceOf(stint), stands, demerit };
  });
  return freshestFirst(claims).filter(([first], at) => !at || first?.demerit !== 2);
}

/** The listings at the row's address, less those that still have an earlier suite. */
function atUnit(stints: Stint[], standing: Stint[], place: string): { here: Stint[]; rivalUnits?: Conflict } {
  const here = new Set(standing.filter((stint) => stint.place === place));
  const claims = stints.flatMap((stint) =>
    stint.versions.flatMap(({ unit, listing }): Claim<Dated>[] => {
      const stands = here.has(stint) && listing === stint.last.listing;
      return unit ? [{ of: listing, source: stint.source, key: unit.key, since: listing.look.observedAt, stands }] : [];
    }),
  );
  const units = freshestFirst(claims);
  return {
    here: [...here].filter(({ last }) => !last.unit || last.unit.key === units[0]?.[0]?.key),
    rivalUnits: units.length > 1 ? conflictOf("unit", units, ({ record }) => record.unit ?? record.address) : undefined,
  };
}

/** Where only an address's own words give the suite, the row must have those. */
function withUnitInAddress(here: Stint[]): Stint[] {
  const telling = here.filter(({ last }) => last.unit && last.listing.record.address);
  return telling.length && telling.every(({ last }) => !last.listing.record.unit) ? telling : here;
}

function valuesOf(
  stints: Stint[],
  standing: Stint[],
  here: Stint[],
  how: Composing,
): { record: DataRecord; conflicts: Conflict[] } {
  const [cells, plainer, conflicts]: [[string, FieldValue][], [string, string][], Conflict[]] = [[], [], []];
  for (const column of how.columns) {
    const isOwn = how.ownColumns.includes(column);
    const isOfPlace = OF_THE_PLACE.includes(column);
    const speaking = isOwn ? stints : column === "address" ? withUnitInAddress(here) : isOfPlace ? here : standing;
    const corrected = speaking.findLast(({ feature }) => how.corrected.get(feature)?.includes(column));
    const values = corrected ? [] : valuesIn(column, stints, speaking, isOfPlace);
    const listing = corrected?.last.listing ?? bestSpelt(values[0] ?? [], column);
    const value = listing && cellIn(listing, column);
    if (!listing || value === undefined) continue;
    cells.push([column, value]);
    const text = how.plainerText(listing, column);
    if (text !== undefined) plainer.push([column, text]);
    if (values.length > 1 && !NEVER_IN_CONFLICT.test(column))
      conflicts.push(conflictOf(column, values, (one) => cellIn(one, column)));
  }
  const record = Object.fromEntries(cells);
  const isNameless = record.name === undefined && record.legal_name !== undefined && how.columns.includes("name");
  const wasCleared = standing.some(({ feature }) => how.corrected.get(feature)?.includes("name"));
  return {
    record: {
      ...(isNameless && !wasCleared && { name: record.legal_name }),
      ...record,
      ...(plainer.length > 0 && { typed: Object.fromEntries(plainer) }),
    } as DataRecord,
    conflicts,
  };
}

function valuesIn(column: string, stints: Stint[], speaking: Stint[], isOneValue: boolean): Claim<Dated>[][] {
  const said = speaking.filter(({ last }) => cellIn(last.listing, column) !== undefined);
  // Most columns of most rows have one value, and then no history is needed.
  const isAgreed =
    isOneValue || said.every(({ last }) => last.listing.record[column] === said[0]?.last.listing.record[column]);
  const saying = new Set(said);
  const claims = (isAgreed ? said : stints).flatMap((stint) =>
    (isAgreed ? [stint.last] : stint.versions).flatMap(({ listing }): Claim<Dated>[] => {
      const value = cellIn(listing, column);
      if (value === undefined) return [];
      const stands = listing === stint.last.listing && saying.has(stint);
      const key = isAgreed ? "" : keyOfValue(column, value);
      const demerit = isAgreed ? 0 : demeritOf(column, value, listing);
      return [{ of: listing, source: stint.source, key, since: listing.look.observedAt, stands, demerit }];
    }),
  );
  return freshestFirst(claims);
}

/** Of the spellings of one value: the oldest that is not as a register has it, in capitals or as bare digits. */
function bestSpelt(claims: Claim<Dated>[], column: string): Dated | undefined {
  const faultsOf = ({ of, demerit = 0 }: Claim<Dated>): number => {
    const text = textsOf(cellIn(of, column)).join();
    return demerit + Number(!/\p{Ll}/u.test(text)) + Number(/^\d+$/.test(text));
  };
  return (claims.length > 1 ? minBy(claims, faultsOf) : claims[0])?.of;
}

/** The sign over the door goes before a company's name, and a word that it has closed before one that it is open. */
function demeritOf(column: string, value: FieldValue, { says }: Dated): number {
  if (column === "status") return Number(!says);
  return Number(column === "name" && readNames(textsOf(value).join(" ")).every(({ isCompany }) => isCompany));
}

function cellIn({ record }: Dated, column: string): FieldValue | undefined {
  return Object.hasOwn(record, column) ? record[column] : undefined;
}

function conflictOf<Of>(column: string, values: Claim<Of>[][], read: (of: Of) => FieldValue | undefined): Conflict {
  return {
    column,
    values: values.slice(0, MAX_QUOTED_VALUES).map((claims) => {
      const value = textsOf(read((claims[0] as Claim<Of>).of)).join(", ");
      return {
        value: value.length > MAX_QUOTED_LENGTH ? `${value.slice(0, MAX_QUOTED_LENGTH)}…` : value || "another",
        sources: [...new Set(claims.map(({ source }) => source))].sort(),
      };
    }),
    more: values.length > MAX_QUOTED_VALUES ? values.length - MAX_QUOTED_VALUES : undefined,
  };
}

function describe(conflict: Conflict): string {
  return `${conflict.column}: ${sidesOf(conflict).join(" or ")}`;
}

function objectionOf({ source, last }: Stint): string {
  return `closed: ${last.listing.says} (${source})`;
}

/** Of a business that has closed, those that no source went on from. */
function lastToEnd(stints: Stint[]): Stint[] {
  return [...groupBy(stints, ({ source }) => source).values()].map((own) => {
    const latest = latestOf(own.map((stint) => untilOf(stint) as string));
    return own.findLast((stint) => untilOf(stint) === latest) as Stint;
  });
}

function listingOf(stint: Stint): StoryListing {
  const { id, feature, source, place, isFromStart, isSeen, next, last } = stint;
  const { record, says, isApplication, until, lastSeen, geocoding } = last.listing;
  const [name = ""] = [record.name, record.legal_name, record.title].flatMap(textsOf);
  const hasGoneOn = next !== undefined && (Boolean(says) || sinceOf(next) === until);
  const isPinned = geocoding.status === "matched";
  return {
    ...{ id, feature, source, name, place, says, isFromStart },
    address: textsOf(record.address)[0] ?? (isPinned ? geocoding.location.address : ""),
    state: hasGoneOn ? "changed" : isApplication ? "applied" : says ? "closed" : until ? "dropped" : "listed",
    since: sinceOf(stint),
    until: untilOf(stint),
    lastSeen: isSeen ? undefined : lastSeen,
  };
}

function lastListedOf(stint: Stint): string {
  return stint.last.listing.says ? (untilOf(stint) as string) : stint.last.listing.lastSeen;
}

function openedOn(stints: Stint[]): string | undefined {
  const days = stints.flatMap(({ last: { listing } }) =>
    textsOf(listing.record.opened_on).flatMap(
      (text) => readLicenceDay(text, readingOf(listing.look.notations, "opened_on").locale) ?? [],
    ),
  );
  return days.sort()[0];
}

function latestOf(times: string[]): string | undefined {
  return times.sort().at(-1);
}
