import { groupBy } from "../../../lib/group-by.ts";
import { type DataRecord, textsOf } from "../../../model/record.ts";
import type { Run, StoredRecord } from "../../../model/source/run.ts";
import type { Sql } from "../../../store/db/database.ts";
import { estimateKnown, readKnown } from "../../../store/features/versions.ts";
import { markSuperseded, pagesSince, readListings } from "../../../store/runs/archive.ts";
import { keyRanges } from "../../../store/runs/staged-records.ts";
import type { Source } from "../../../store/sources/sources.ts";
import { readDate } from "../../../values/dates.ts";
import { localeOf } from "../../locale.ts";
import { textAt } from "../recognise/profile.ts";
import type { Arrivals } from "../recognise/recognise.ts";
import { spellingOf } from "../recognise/spelling.ts";

/** One listing of a case: a record of this run, or the feature that is on the map. */
interface Listing {
  case: string;
  keyHash: string;
  url: string;
  /** Left out for the feature. */
  stagedId?: number;
  /** The latest date among its values, and that of its document. */
  date?: string;
  dated?: string;
  isNew: boolean;
  /** Its page's place in the crawl. An index has its newest document first. */
  order: number;
}

/**
 * In an archive, a case that several pages list is one feature. This sets aside every record but those of the case's
 * latest page, and gives their number. Records of one page are never one case.
 */
export async function supersede(sql: Sql, run: Run, source: Source, arrivals: Arrivals): Promise<number> {
  const locale = await localeOf(sql, run.settings);
  const pages = new Map(
    (await pagesSince(sql, run.id, source.publishedRunId ?? undefined)).map((one) => [one.id, one]),
  );
  const common = (found: StoredRecord): Pick<Listing, "case" | "keyHash" | "date"> => ({
    case: caseOf(found, arrivals),
    keyHash: found.keyHash,
    date: latestDateIn(found.record, locale),
  });
  const listings: Listing[] = [];
  for (const range of keyRanges(Math.max(arrivals.rows, await estimateKnown(sql, source.id)))) {
    for (const staged of await readListings(sql, run.id, range)) {
      const { url = "", dated, isNew = true } = pages.get(staged.pageId) ?? {};
      listings.push({
        ...common(staged),
        url,
        stagedId: staged.id,
        dated: dated || undefined,
        isNew,
        order: staged.pageId,
      });
    }
    for (const feature of await readKnown(sql, source, range)) {
      if (!feature.gone) listings.push({ ...common(feature), url: feature.url, isNew: false, order: 0 });
    }
  }
  const superseded = [...groupBy(listings, (listing) => listing.case).values()].flatMap(supersededAmong);
  await markSuperseded(sql, run.id, superseded);
  return superseded.length;
}

function supersededAmong(listings: Listing[]): { id: number; by: string }[] {
  const staged = listings.filter(({ stagedId }) => stagedId !== undefined);
  const [shown, read] = [
    listings.filter(({ stagedId }) => stagedId === undefined),
    new Set(staged.map(({ url }) => url)),
  ];
  const shownUrls = new Set(shown.map(({ url }) => url));
  // Where a feature's own page lists it again, that listing speaks for it.
  const rivals = [...staged, ...shown.filter(({ url }) => !read.has(url))];
  const isLater = (a: Listing, b: Listing): boolean =>
    (byDate(a.date, b.date) ||
      byDate(a.dated, b.dated) ||
      Number(a.isNew) - Number(b.isNew) ||
      Number(shownUrls.has(a.url)) - Number(shownUrls.has(b.url)) ||
      b.order - a.order) > 0;
  const latest = rivals.reduce((best, rival) => (isLater(rival, best) ? rival : best));
  return staged.flatMap(({ stagedId: id = 0, url }) => (url === latest.url ? [] : { id, by: latest.keyHash }));
}

function byDate(a: string | undefined, b: string | undefined): number {
  return a && b ? a.localeCompare(b) : 0;
}

/** Its key in any spelling. An address in the key counts as the door that it names. */
function caseOf({ record, query, geocoding, keyHash }: StoredRecord, { rule, settings }: Arrivals): string {
  const own = rule.fields.filter((field) => !settings.address?.includes(field));
  const hasAddress = rule.withQuery || own.length < rule.fields.length;
  const place = (geocoding.status === "matched" && geocoding.location.placeId) || spellingOf(query);
  const parts = [...own.map((field) => spellingOf(textAt(record, field))), hasAddress ? place : ""];
  return parts.some(Boolean) ? parts.join("|") : keyHash;
}

function latestDateIn(record: DataRecord, locale: string): string | undefined {
  const dates = textsOf(record).flatMap((text) => {
    const read = readDate(text, locale);
    return read?.type === "date" ? [read.value] : [];
  });
  return dates.sort().at(-1);
}
