import { type Element, isTag } from "domhandler";
import { findAll, findOne, textContent } from "domutils";
import { ancestorsOf } from "../page/dom.ts";
import type { Page } from "../page/page.ts";
import { linkResolver } from "./links.ts";
import { findParameter } from "./page-parameters.ts";
import { LOAD_LABEL, NEXT_LABEL, OTHER_WIDGET, PAGER } from "./paging-words.ts";

const PAGE_IN_URL = /[?&/_-](page|paged|pg|p|start|offset|seite|pagina)[=/_-]?\d+/i;
const IDLE_SCRIPT = /^javascript:\s*(void\W*0\W*|;?)$/i;

type Clue = (link: Element, ordinal: number) => boolean;

/** The surest first. "»" comes after "›" because it means "last" where a pager has both. */
const CLUES: Clue[] = [
  (link) => /(^|\s)next(\s|$)/i.test(link.attribs.rel ?? ""),
  (link) => labelsOf(link).some((label) => NEXT_LABEL.test(words(label))),
  (link) => labelsOf(link).some((label) => LOAD_LABEL.test(words(label))),
  (link) => isInPager(link) && /(^|[\s_-])next($|[\s_-])/i.test(namesAround(link, 2)),
  (link, ordinal) => isInPager(link) && words(textContent(link)) === String(ordinal + 1),
  (link) => isInPager(link) && /^[›>→❯▶]$/.test(textContent(link).trim()),
  (link) => isInPager(link) && /^(»|>>)$/.test(textContent(link).trim()),
];

/** The page after this one, which is number `ordinal` of its list. Links to other sites are never it. */
export function findNextLink(page: Page, ordinal: number): string | undefined {
  const resolve = linkResolver(page);
  const links = findAll((tag) => (tag.name === "a" || tag.name === "link") && "href" in tag.attribs, page.dom);
  // A list that is entered at `?page=3` goes on with "4".
  const shownAs = Math.max(ordinal, Number(URL.canParse(page.url) && findParameter(page, "page")?.value) || 0);
  for (const clue of CLUES) {
    for (const link of links) {
      if (!clue(link, shownAs) || isDisabled(link) || OTHER_WIDGET.test(namesAround(link, 3))) continue;
      const url = resolve(link.attribs.href ?? "");
      if (url && siteOf(url) === siteOf(page.url)) return url;
    }
  }
  return undefined;
}

/** The label of a control that offers the list's next page, and has no address to follow. */
export function findScriptedControl(page: Page): string | undefined {
  const control = findOne((tag) => {
    if (!/^(a|button|input)$/.test(tag.name) || !isWired(tag)) return false;
    const labels = labelsOf(tag).map(words);
    const isPostback = /Page\$(Next|2)\b/.test(`${tag.attribs.href} ${tag.attribs.onclick}`);
    const isNext = labels.some((label) => NEXT_LABEL.test(label) || (label === "2" && isInPager(tag)));
    // A lone "Next" button may belong to a form's steps.
    const isOfList = tag.name === "a" || isInPager(tag) || /pag/i.test(JSON.stringify([labels, tag.attribs]));
    if (!isPostback && !(isNext && isOfList) && !labels.some((label) => LOAD_LABEL.test(label))) return false;
    return !isDisabled(tag) && !OTHER_WIDGET.test(namesAround(tag, 3)) && ![tag, ...ancestorsOf(tag)].some(isHidden);
  }, page.dom);
  return control ? (labelsOf(control).find((label) => label.trim()) ?? "next").trim().slice(0, 40) : undefined;
}

/** `<a href="#">Next</a>` is how many a list of one page shows that it has no next. */
function isWired({ name, attribs }: Element): boolean {
  const { href = "#" } = attribs;
  if (name !== "a") return name === "button" || /^(submit|button|image)$/.test(attribs.type ?? "");
  if (href !== "#" && !IDLE_SCRIPT.test(href)) return /^\s*(javascript:|#.*\d)/i.test(href);
  return Object.keys(attribs).some((key) => /click|^data-(page|next|url|href|offset)/.test(key));
}

function isHidden({ attribs }: Element): boolean {
  return (
    "hidden" in attribs ||
    /display:\s*none/.test(attribs.style ?? "") ||
    /(^|\s)(hidden|d-none)(\s|$)/.test(attribs.class ?? "")
  );
}

function labelsOf(link: Element): string[] {
  const picture = findOne((tag) => tag.name === "img", link.children);
  return [
    textContent(link),
    link.attribs["aria-label"],
    link.attribs.title,
    link.attribs.value,
    picture?.attribs.alt,
  ].map((text) => text ?? "");
}

function words(label: string): string {
  return label
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

function isInPager(link: Element): boolean {
  return PAGE_IN_URL.test(link.attribs.href ?? "") || PAGER.test(namesAround(link, 4));
}

function isDisabled(link: Element): boolean {
  const { attribs } = link;
  return "disabled" in attribs || attribs["aria-disabled"] === "true" || /disabled($|\s)/i.test(namesAround(link, 2));
}

/** The classes, ids and labels of an element and its nearest ancestors. */
function namesAround(element: Element, levels: number): string {
  const { class: classes = "", id = "", "aria-label": label = "" } = element.attribs;
  const above = levels > 1 && element.parent && isTag(element.parent) ? namesAround(element.parent, levels - 1) : "";
  return `${classes} ${id} ${label} ${above}`;
}

function siteOf(url: string): string {
  return new URL(url).host.replace(/^www\./, "");
}
