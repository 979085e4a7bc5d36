import type { Element } from "domhandler";
import { textContent } from "domutils";
import { groupBy } from "../lib/group-by.ts";
import type { SourceSettings } from "../model/source/source.ts";
import { elementsIn } from "../page/dom.ts";
import type { Page } from "../page/page.ts";
import { tidy } from "../page/visible-text.ts";
import { linkResolver } from "./links.ts";

export interface DocumentLink {
  url: string;
  /** Its words, with those of its title and its pictures. */
  label: string;
}

const DOCUMENT_ENDING = /\.(pdf|docx?)(?:$|[?&;/])/i;
/** How the systems that towns publish with hand out a file that has no ending. */
const FILE_HANDLER =
  /\/(?:ViewFile|DocumentCenter\/View|(?:show|get|view|display|download)-?(?:published)?(?:document|file))\b|\/View\.ashx\?|\/Archive\.aspx\?ADID=|\/FileOpen\.aspx\?/i;
const SAYS_DOCUMENT = /(?<![a-z])(?:pdf|docx)(?![a-z])|msword|wordprocessingml/i;
const MAX_KINDS = 4;

/**
 * A page's links to documents, in its order. `documents` as text keeps those whose words or address have it.
 * With `match`, any link whose address has that is one, whatever it looks like.
 */
export function documentLinksOn(
  page: Page,
  { documents, match }: Pick<SourceSettings, "documents" | "match"> = {},
): DocumentLink[] {
  const resolve = linkResolver(page);
  const links = elementsIn(page.dom).flatMap((element) => {
    const target = element.name === "a" ? element.attribs.href : embeddedBy(element);
    const url = target && resolve(target);
    if (!url || url === page.url) return [];
    const label = labelOf(element);
    return (match ? url.includes(match) : looksLikeDocument(url, element, label, page)) ? [{ url, label }] : [];
  });
  const merged = [...groupBy(links, ({ url }) => url)].map(([url, same]) => ({
    url,
    label: [...new Set(same.map(({ label }) => label))].join(" ").trim(),
  }));
  const wanted = typeof documents === "string" ? documents.toLowerCase() : "";
  return merged.filter((link) => textOf(link).includes(wanted));
}

export function namesDocument(url: string): boolean {
  return DOCUMENT_ENDING.test(url);
}

/** Words that some of the links have and others lack, such as "agenda" and "minutes". The commonest come first. */
export function kindsAmong(links: DocumentLink[]): string[] {
  const words = new Set(links.flatMap((link) => textOf(link).match(/\p{L}{5,}/gu) ?? []));
  const kinds = [...words]
    .filter((word) => !CALENDAR_WORD.test(word))
    .map((word) => ({ word, holders: links.filter((link) => textOf(link).includes(word)) }))
    .filter(({ holders }) => holders.length > 1 && holders.length < links.length)
    .sort((a, b) => b.holders.length - a.holders.length || a.word.length - b.word.length);
  const distinct = groupBy(kinds, ({ holders }) => holders.map(({ url }) => url).join(" "));
  return [...distinct.values()].slice(0, MAX_KINDS).map(([{ word }]) => word);
}

const CALENDAR_WORD = /^(?:january|february|march|april|august|september|october|november|december|\p{L}+day)$/u;

/** Of an address, only the last two parts: a folder such as "agendas-and-minutes" says nothing of one file. */
function textOf({ url, label }: DocumentLink): string {
  const { pathname, search } = new URL(url);
  const parts = pathname.split("/").slice(namesDocument(pathname) ? -1 : -2);
  return `${label} ${[...parts, search].join(" ").replaceAll("%20", " ")}`.toLowerCase();
}

function embeddedBy({ name, attribs }: Element): string | undefined {
  return name === "object" ? attribs.data : name === "iframe" || name === "embed" ? attribs.src : undefined;
}

function labelOf(element: Element): string {
  const described = [element, ...elementsIn(element)].flatMap(({ attribs }) => [
    attribs["aria-label"],
    attribs.title,
    attribs.alt,
  ]);
  return tidy([textContent(element), ...described].join(" "));
}

/** On another site, only the address counts: "Get a PDF reader" is no document. */
function looksLikeDocument(url: string, { attribs }: Element, label: string, page: Page): boolean {
  if (namesDocument(url) || FILE_HANDLER.test(url)) return true;
  const isOwn = URL.parse(page.url)?.host === new URL(url).host;
  return isOwn && SAYS_DOCUMENT.test(`${label} ${attribs.type} ${attribs.class}`);
}
