import { firstIndexWhere } from "../../lib/collections.ts";
import { dayIn } from "../../lib/day-in.ts";
import { groupBy } from "../../lib/group-by.ts";
import type { ListingVersion, Look, SeenListing } from "../../model/analysis/listing.ts";
import type { Period } from "../../model/analysis/statistics.ts";

/** A version of a listing, with the last look of each month that found it. */
export interface Sighted extends SeenListing {
  looks: Map<string, Look>;
}

/** A month is the town's: a crawl on the evening of the 31st is not next month's. */
function monthOf(zone: string, time: string | Date): string {
  return dayIn(zone, time).slice(0, 7);
}

/** A listing that a crawl missed stays on the map for a while, but it was not on offer then, so it does not count. */
export function sightVersions(versions: ListingVersion[], looks: Look[], zone: string): Sighted[] {
  const dated = looks.map((look) => ({ look, month: monthOf(zone, look.observedAt), absent: new Set(look.absent) }));
  const bySource = groupBy(dated, ({ look }) => look.source);
  return versions.flatMap((version) => {
    const all = bySource.get(version.source) ?? [];
    const from = firstIndexWhere(all, ({ look }) => look.runId >= version.fromRun);
    const to = firstIndexWhere(all, ({ look }) => look.runId >= (version.untilRun ?? Infinity));
    const found = all.slice(from, to).filter(({ absent }) => !absent.has(version.id));
    const lastSeen = found.at(-1)?.look.observedAt;
    return lastSeen ? { ...version, lastSeen, looks: new Map(found.map(({ month, look }) => [month, look])) } : [];
  });
}

/** Every month from the first look to `asOf`, with the sources that it lacks. */
export function coverageOf(
  looks: Look[],
  asOf: Date,
  zone: string,
): Pick<Period, "month" | "coverage" | "notCrawled" | "incomplete">[] {
  const byMonth = groupBy(looks, (look) => monthOf(zone, look.observedAt));
  const sources = [...new Set(looks.map((look) => look.source))].sort();
  return monthsBetween([...byMonth.keys()].sort()[0], monthOf(zone, asOf)).map((month) => {
    const bySource = groupBy(byMonth.get(month) ?? [], (look) => look.source);
    const notCrawled = sources.filter((source) => !bySource.has(source));
    const incomplete = sources.filter((source) => bySource.get(source)?.every((look) => !look.complete));
    const coverage = !bySource.size ? "none" : notCrawled.length || incomplete.length ? "partial" : "full";
    return { month, coverage, notCrawled, incomplete };
  });
}

function monthsBetween(first: string | undefined, last: string): string[] {
  const months: string[] = [];
  for (let month = first; month && month <= last; ) {
    months.push(month);
    month = new Date(Date.UTC(Number(month.slice(0, 4)), Number(month.slice(5)))).toISOString().slice(0, 7);
  }
  return months;
}
