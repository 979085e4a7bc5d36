import { type DataRecord, textsOf } from "../model/record.ts";
import { withoutSessionId } from "../model/source/session-ids.ts";
import type { Page } from "../page/page.ts";
import { selectOn } from "../page/query.ts";
import { WITHDRAWN } from "../page/withdrawn.ts";
import { saysWithdrawn } from "./completeness/empty-page.ts";
import { linkResolver } from "./links.ts";

/** A record of a list, and the page that its link led to. */
export interface Visited {
  listed: DataRecord;
  /** The field that holds the link. */
  link: string;
  /** The link's address, before any redirect. */
  url: string;
  page: Page;
}

/**
 * Why the page is not this listing's, if it is not: it has expired, or the link led to another. That it does not mention
 * the listing tells only where the site's other pages do.
 */
export function whyForeign(visited: Visited, found: DataRecord[], othersMention: boolean): string | undefined {
  const { listed, url, page } = visited;
  if (saysWithdrawn(page) && !WITHDRAWN.test(textsOf(listed).join(" "))) return "says that the listing is gone";
  const [field, title] = titleOf(visited) ?? [];
  if (!field || !title) return undefined;
  // A redirect that keeps the link's last part has only respelt it.
  if (
    page.url !== url &&
    !holds(plainWords(page.url.slice(new URL(page.url).origin.length)), plainWords(lastPartOf(url)))
  ) {
    const own = found.flatMap((record) => textsOf(record[field]));
    const isSame = (own.length ? own : [page.visible.text]).some((text) => holds(plainWords(text), title));
    return isSame ? undefined : "leads to another page";
  }
  return found.length && othersMention && !mentionsListing(visited) ? "is about something else" : undefined;
}

/** By one of its values, or by most of its title's words. */
export function mentionsListing(visited: Visited): boolean {
  const shown = plainWords(visited.page.visible.text);
  const words = titleOf(visited)?.[1].split(" ") ?? [];
  const texts = textsOf({ ...visited.listed, [visited.link]: "" }).map(plainWords);
  return (
    texts.some((text) => text.length > 3 && holds(shown, text)) ||
    words.filter((word) => holds(shown, word)).length > words.length / 2
  );
}

/** The record's first field that has a word in it. */
function titleOf({ listed, link }: Visited): [field: string, words: string] | undefined {
  return Object.entries(listed)
    .map(([field, value]): [string, string] => [field, plainWords(textsOf(value)[0] ?? "")])
    .find(([field, words]) => field !== link && /\p{L}{3}/u.test(words));
}

/** The link under the page's canonical address, written as the list writes links, so that one listing has one link. */
export function canonicalLink({ listed, link, url, page }: Visited, listUrl?: string): string | undefined {
  const declared = selectOn(page, 'link[rel="canonical" i]').attr("href");
  const canonical = linkResolver(page)(withoutSessionId(declared ?? ""));
  const written = listed[link];
  if (!canonical || canonical === url || canonical === listUrl || typeof written !== "string") return undefined;
  // Many a site gives every page the same one. A listing's own has its number, or a word of its record.
  const part = plainWords(lastPartOf(canonical));
  const isAbove = url.startsWith(canonical) && /\d/.test(url.slice(canonical.length));
  const own = plainWords(textsOf({ ...listed, [link]: "" }).join(" "));
  const isOwn = /\d/.test(part) || (!isAbove && part.split(" ").some((word) => word.length > 2 && holds(own, word)));
  if (!isOwn || new URL(canonical).host !== new URL(url).host) return undefined;
  const base = url.endsWith(written) ? url.slice(0, -written.length) : "";
  return canonical.startsWith(base) ? canonical.slice(base.length) : canonical;
}

/** Lower case, with one space for each run of anything but letters and digits. */
export function plainWords(text: string): string {
  return (
    text
      .normalize("NFKC")
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  ).join(" ");
}

/** As whole words. A text that a list has cut short may end within a word, though not within a number. */
export function holds(text: string, part: string): boolean {
  return ` ${text} `.includes(/\d$/.test(part) ? ` ${part} ` : ` ${part}`);
}

function lastPartOf(url: string): string {
  const { pathname, search } = new URL(url);
  return (pathname.split("/").findLast(Boolean) ?? "").replace(/\.\w+$/, "") + search;
}
