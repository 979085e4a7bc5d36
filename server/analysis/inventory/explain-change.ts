import type { MergedChange, MergedRow, StoryListing } from "../../model/layer/merged.ts";
import { textsOf } from "../../model/record.ts";
import { isSameName, matchNames, readNames } from "../names.ts";
import { DAY_MS } from "./tenancy.ts";

type Told = Pick<MergedRow, "id" | "record" | "facts" | "story">;

/** A licence may be issued this long before the doors open. */
const MAX_FITTING_OUT_MS = 90 * DAY_MS;

/**
 * Says what happened to each of some rows between two moments. Both lists have the closed rows too. A row that is in
 * neither view, such as one that opened and closed in between, is left out.
 */
export function explainChanges(before: Told[], after: Told[], since: string): Map<string, MergedChange> {
  const [then, now] = [before, after].map((rows) => new Map(rows.map((row) => [row.id, row])));
  const [wasShown, isShown] = [before, after].map(
    (rows) => new Set(rows.filter(isLive).flatMap(({ story }) => story.listings.map(({ id }) => id))),
  );
  const changes = new Map<string, MergedChange>();
  for (const id of new Set([...before, ...after].map((row) => row.id))) {
    const [was, is] = [then?.get(id), now?.get(id)];
    const isAmong = (ids: Set<string> | undefined, row: Told): boolean =>
      row.story.listings.some((listing) => ids?.has(listing.id));
    if (isLive(was) && isLive(is)) changes.set(id, difference(was, is, since));
    else if (isLive(is)) changes.set(id, isAmong(wasShown, is) ? "split" : arrival(was, is, since));
    else if (isLive(was)) changes.set(id, isAmong(isShown, was) ? "joined" : departure(was, is, since));
  }
  return changes;
}

function isLive(row: Told | undefined): row is Told & { isLive: true } {
  return row !== undefined && row.facts.status !== "closed";
}

function arrival(was: Told | undefined, is: Told, since: string): MergedChange {
  const { listings, openedOn } = is.story;
  if (listings.find((listing) => listing.since > since)?.isFromStart) return "source added";
  const isOld = openedOn !== undefined && Date.parse(openedOn) < Date.parse(since) - MAX_FITTING_OUT_MS;
  if (is.facts.status === "disputed" || (!was && isOld)) return "seen late";
  const wasApplied = was?.story.listings.every(({ state }) => state === "applied");
  if (wasApplied) return "opened";
  if (!was) return listings.some((listing) => listing.since <= since) ? "details changed" : "opened";
  return hasMoved(was, is, since) ? "moved" : was.story.listings.some(({ says }) => says) ? "reopened" : "seen late";
}

function departure(was: Told, is: Told | undefined, since: string): MergedChange {
  if (!is?.story.listings.some(({ until = "" }) => until > since)) return "removed";
  return was.facts.status === "disputed" ? "closure confirmed" : "closed";
}

function difference(was: Told, is: Told, since: string): MergedChange {
  if (hasMoved(was, is, since)) return "moved";
  if (was.facts.status === "open" && is.facts.status === "disputed") return "closed, but still listed";
  const [old, young] = [was, is].map(({ record }) => textsOf(record.name).flatMap(readNames));
  const likeness = matchNames(old ?? [], young ?? []);
  // Some source must have gone from the one name to the other. Otherwise a second source only calls it something else.
  const isGivenUp = is.story.listings.some(
    ({ name, until = "" }) => until > since && isSameName(matchNames(readNames(name), old ?? [])),
  );
  if (likeness && !isSameName(likeness) && isGivenUp) return "renamed";
  const isDropped = is.facts.status === "open" && (is.facts.dropped ?? "").length > (was.facts.dropped ?? "").length;
  return isDropped ? "dropped by a source" : "details changed";
}

/** Not where a pin was corrected, a source was added with another address, or a listing was split off. */
function hasMoved(was: Told, is: Told, since: string): boolean {
  const [from, to] = [was, is].map(({ story }) => story.listings.find(({ id }) => id === story.locatedBy)) as [
    StoryListing,
    StoryListing,
  ];
  const left = is.story.listings.find(({ id }) => id === from.id);
  const arrivals = is.story.listings.filter(({ place }) => place === to.place);
  const isNews = arrivals.some((one) => one.since > since && !one.isFromStart) || (left?.until ?? "") > since;
  return left !== undefined && left.place !== to.place && isNews;
}
