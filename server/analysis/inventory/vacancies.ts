import { groupBy } from "../../lib/group-by.ts";
import type { MergedRow, Vacancy } from "../../model/layer/merged.ts";
import { textsOf } from "../../model/record.ts";
import type { Business } from "./follow.ts";
import { type Stint, untilOf } from "./stints.ts";

/** The doors that had a business and now have none, the latest to empty first. A disputed or a hidden one counts. */
export function vacanciesOf(
  rows: Map<Business, MergedRow>,
  hidden: Stint[],
  dayOf: (time: string) => string,
): Vacancy[] {
  const occupied = new Set(hidden.map(({ place }) => place));
  const left: Vacancy[] = [];
  for (const [{ stints }, row] of rows) {
    const here = stints.find(({ id }) => id === row.story.locatedBy) as Stint;
    const isOpen = row.facts.status !== "closed";
    if (isOpen) occupied.add(here.place);
    for (const [place, own] of groupBy(
      stints.filter(({ last }) => !last.listing.isApplication),
      (stint) => stint.place,
    )) {
      const vacancy = !(isOpen && place === here.place) && leaving(own, row, place !== here.place, dayOf);
      if (vacancy) left.push(vacancy);
    }
  }
  const latestFirst = left
    .filter(({ placeId }) => !occupied.has(placeId))
    .sort((a, b) => b.since.localeCompare(a.since));
  return [...groupBy(latestFirst, ({ placeId }) => placeId).values()].map(([last]) => last);
}

/** Nothing, where it is a home, or no source has said that it left: sources may only disagree on where it is. */
function leaving(
  stints: Stint[],
  row: MergedRow,
  hasMoved: boolean,
  dayOf: (time: string) => string,
): Vacancy | undefined {
  const lasts = [...groupBy(stints, ({ source }) => source).values()].map(
    (own) => own.find((stint) => !untilOf(stint)) ?? (own.at(-1) as Stint),
  );
  const { last, place } = stints.at(-1) as Stint;
  const { geocoding } = last.listing;
  const days = lasts.map((stint) => {
    const until = untilOf(stint);
    return stint.last.listing.says?.match(/^closed on (.+)/)?.[1] ?? (until && dayOf(until));
  });
  const since = days.filter(Boolean).sort()[0];
  if (!since || last.isHome || !last.names.length || !last.premises || geocoding.status !== "matched") return undefined;
  const told = lasts.map(({ source, last: { listing } }, at) => {
    if (!days[at]) return `${source} still lists it here`;
    return listing.says
      ? `${source}: ${listing.says}${listing.says.endsWith(days[at]) ? "" : `, by ${days[at]}`}`
      : `${source} last listed it here on ${dayOf(listing.lastSeen)}`;
  });
  const names = lasts.flatMap((stint) => stint.last.names[0]?.text ?? []).reverse();
  const { address, lon, lat } = geocoding.location;
  return {
    ...{ placeId: place, address: address || last.listing.query, pin: [lon, lat], since, id: row.id },
    name: names.find((name) => /\p{Ll}/u.test(name)) ?? names[0] ?? "",
    evidence: [...(hasMoved ? [`moved to ${textsOf(row.record.address)[0] ?? row.query}`] : []), ...told],
  };
}
