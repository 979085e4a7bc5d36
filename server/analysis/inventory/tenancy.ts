import { groupBy } from "../../lib/group-by.ts";
import { textsOf } from "../../model/record.ts";
import { keyOfName } from "../../model/town/column-names.ts";
import type { LicenceNumber } from "../licence-numbers.ts";
import type { Named } from "../names.ts";
import { type Stint, sinceOf, untilOf } from "./stints.ts";

/** One business under one name at one door, as all its sources have listed it. */
export interface Tenancy extends Named {
  stints: Stint[];
  /** Those that listed it as open for a while. */
  spans: Span[];
  phones: string[];
  pages: string[];
  licences: (LicenceNumber & { source: string })[];
}

/** Milliseconds. One that has not ended runs for ever. */
interface Span {
  source: string;
  from: number;
  to: number;
}

export const DAY_MS = 86_400_000;
/** A directory may keep the old address for so long after it has the new one. */
const MAX_OVERLAP_MS = 100 * DAY_MS;
/** From one listing's end to its successor's start, either way. */
const MAX_GAP_MS = 180 * DAY_MS;
const LINK_FIELD = /^(web(site|page)?|homepage|(detail|profile|listing|page)s?(url|link)?|url|link|href|permalink)$/;
const TRACKING = /^(utm_|fbclid|gclid|ref$)/;
/** A source has a page for each listing where this share of its listings have an address to themselves. */
const MIN_SHARE_WITH_OWN_PAGE = 0.9;

/** Gives a function that gathers what some stints say. */
export function tenancyMaker(all: Stint[]): (stints: Stint[]) => Tenancy {
  const paged = [...groupBy(all, ({ source }) => source)].flatMap(([source, own]) => {
    const urls = groupBy(own, ({ last }) => last.listing.url);
    const alone = [...urls.values()].filter((sharers) =>
      sharers.every(({ feature }) => feature === sharers[0].feature),
    );
    return urls.size > 1 && alone.flat().length >= own.length * MIN_SHARE_WITH_OWN_PAGE ? source : [];
  });
  const columns = new Set(all.flatMap(({ last }) => Object.keys(last.listing.record)));
  const links = [...columns].filter((column) => LINK_FIELD.test(keyOfName(column)));
  return (stints) => {
    const versions = stints.flatMap((stint) => stint.versions);
    const urls = versions.flatMap(({ listing: { record, source, url } }) => [
      ...links.flatMap((column) => textsOf(record[column])),
      ...(paged.includes(source) ? [url] : []),
    ]);
    const licences = versions.flatMap((one) =>
      one.licences.map((number) => ({ ...number, source: one.listing.source })),
    );
    return {
      stints,
      spans: stints.map(spanOf).filter(({ from, to }) => from < to),
      names: distinct(
        versions.flatMap(({ names }) => names),
        ({ letters }) => letters,
      ),
      signs: distinct(
        versions.flatMap(({ signs }) => signs),
        ({ letters }) => letters,
      ),
      phones: [...new Set(versions.flatMap(({ phones }) => phones))],
      pages: [...new Set(urls)].flatMap((url) => pageKeyOf(url) ?? []),
      licences: distinct(licences, ({ source, text }) => `${source} ${text}`),
    };
  };
}

/** Whether some source has listed both at once, for longer than a move explains. They are then two. */
export function areListedTogether(one: Tenancy, other: Tenancy): boolean {
  return one.spans.some((a) =>
    other.spans.some((b) => {
      const overlap = Math.min(a.to, b.to) - Math.max(a.from, b.from);
      return a.source === b.source && (overlap > MAX_OVERLAP_MS || (overlap > 0 && a.from === b.from));
    }),
  );
}

/** Whether a source stopped listing one of them at about the time that the other appeared: in any source, or in that one. */
export function areInTurn(one: Tenancy, other: Tenancy, where: "anywhere" | "in one source"): boolean {
  const follows = (old: Tenancy, young: Tenancy): boolean =>
    old.spans.some(({ source, from, to }) =>
      young.spans.some(
        (span) =>
          (where === "anywhere" || span.source === source) &&
          span.from > from &&
          Math.abs(span.from - to) <= MAX_GAP_MS,
      ),
    );
  return follows(one, other) || follows(other, one);
}

/** The same for `https://www.Example.org/shop/` and `example.org/shop?utm_source=x`. */
export function pageKeyOf(text: string): string | undefined {
  const url = URL.parse(/^https?:/i.test(text) ? text.trim() : `http://${text.trim()}`);
  if (!url?.hostname.includes(".") || url.username) return undefined;
  const query = [...url.searchParams].filter(([name]) => !TRACKING.test(name));
  return `${url.host.replace(/^www\./, "")}${url.pathname.replace(/\/(index\.\w+)?$/, "")}?${query}`.toLowerCase();
}

function spanOf(stint: Stint): Span {
  const until = untilOf(stint);
  return { source: stint.source, from: Date.parse(sinceOf(stint)), to: until ? Date.parse(until) : Infinity };
}

function distinct<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  return items.length > 1 ? [...new Map(items.map((item) => [keyOf(item), item])).values()] : items;
}
