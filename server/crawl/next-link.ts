import { type Element, isTag } from "domhandler";
import { isHidden } from "../page/asides.ts";
import { ancestorsOf } from "../page/dom.ts";
import type { Page } from "../page/page.ts";
import { $, selectOn } from "../page/query.ts";
import { linkResolver } from "./links.ts";
import { findParameter } from "./page-parameters.ts";
import { LOAD_LABEL, NEXT_LABEL, OTHER_WIDGET, PAGER } from "./paging-words.ts";

const PAGE_IN_URL = /[?&/_-](page|paged|pg|p|start|offset|seite|pagina)[=/_-]?\d+/i;
const IDLE_SCRIPT = /^javascript:\s*(void\W*0\W*|;?)$/i;

const CONTROLS = 'a, button, input:is([type="submit"], [type="button"], [type="image"])';
const MAX_LABEL_LENGTH = 40;

/** A link or a button, with each way in which it is labelled. Its text comes first. */
export interface Control {
  tag: Element;
  labels: string[];
  /** The labels in lower case and without punctuation. */
  words: string[];
}

type Clue = (link: Control, ordinal: number) => boolean;

/** The surest first. "»" comes after "›" because it means "last" where a pager has both. */
const CLUES: Clue[] = [
  ({ tag }) => /(^|\s)next(\s|$)/i.test(tag.attribs.rel ?? ""),
  ({ words }) => words.some((label) => NEXT_LABEL.test(label)),
  ({ words }) => words.some((label) => LOAD_LABEL.test(label)),
  ({ tag }) => /(^|[\s_-])next($|[\s_-])/i.test(namesAround(tag, 2)) && isInPager(tag),
  ({ tag, words }, ordinal) => words[0] === String(ordinal + 1) && isInPager(tag),
  ({ tag, labels }) => /^[›>→❯▶]$/.test(labels[0] ?? "") && isInPager(tag),
  ({ tag, labels }) => /^(»|>>)$/.test(labels[0] ?? "") && isInPager(tag),
];

/** The page after this one, which is number `ordinal` of its list. Links to other sites are never it. */
export function findNextLink(page: Page, ordinal: number): string | undefined {
  const resolve = linkResolver(page);
  const links = controlsOn(page, "a[href], link[href]");
  // A list that is entered at `?page=3` goes on with "4".
  const shownAs = Math.max(ordinal, Number(URL.canParse(page.url) && findParameter(page, "page")?.value) || 0);
  for (const clue of CLUES) {
    for (const link of links) {
      if (!clue(link, shownAs) || !isUsable(link.tag)) continue;
      const url = resolve(link.tag.attribs.href ?? "");
      if (url && siteOf(url) === siteOf(page.url)) return url;
    }
  }
  return undefined;
}

/** The address of the link that a source's own selector names. */
export function findChosenLink(page: Page, selector: string): string | undefined {
  const hrefOf = (tag: Element): string => $(tag).closest("[href]").attr("href") ?? $("[href]", tag).attr("href") ?? "";
  return selectOn(page, selector).toArray().map(hrefOf).map(linkResolver(page)).find(Boolean);
}

/** The label of a control that offers the list's next page, and has no address to follow. */
export function findScriptedControl(page: Page): string | undefined {
  const control = controlsOn(page, CONTROLS).find(({ tag, words: labels }) => {
    if (!isWired(tag)) return false;
    const isPostback = /Page\$(Next|2)\b/.test(`${tag.attribs.href} ${tag.attribs.onclick}`);
    const isNext = labels.some((label) => NEXT_LABEL.test(label) || (label === "2" && isInPager(tag)));
    // A lone "Next" button may belong to a form's steps.
    const isOfList = tag.name === "a" || isInPager(tag) || /pag/i.test(JSON.stringify([labels, tag.attribs]));
    if (!isPostback && !(isNext && isOfList) && !labels.some((label) => LOAD_LABEL.test(label))) return false;
    return isUsable(tag) && ![tag, ...ancestorsOf(tag)].some(isHidden);
  });
  return control && (control.labels.find(Boolean) ?? "next").slice(0, MAX_LABEL_LENGTH);
}

export function controlsOn(page: Page, which: string | Element[]): Control[] {
  return (typeof which === "string" ? selectOn(page, which).toArray() : which).map((tag) => {
    const { "aria-label": spoken, title, value, alt } = tag.attribs;
    const labels = [$(tag).text(), spoken, title, value, alt ?? $("img", tag).attr("alt")].map((text = "") =>
      text.trim(),
    );
    return {
      tag,
      labels,
      words: labels.map((label) =>
        label
          .toLowerCase()
          .replace(/[^\p{L}\p{N}]+/gu, " ")
          .trim(),
      ),
    };
  });
}

/** `<a href="#">Next</a>` is how many a list of one page shows that it has no next. */
function isWired({ name, attribs }: Element): boolean {
  const { href = "#" } = attribs;
  if (name !== "a") return true;
  if (href !== "#" && !IDLE_SCRIPT.test(href)) return /^\s*(javascript:|#.*\d)/i.test(href);
  return Object.keys(attribs).some((key) => /click|^data-(page|next|url|href|offset)/.test(key));
}

export function isInPager(link: Element): boolean {
  return PAGE_IN_URL.test(link.attribs.href ?? "") || PAGER.test(namesAround(link, 4));
}

/** It is not disabled, and not a slide show's or a calendar's. */
export function isUsable(tag: Element): boolean {
  const isIdle = tag.name !== "a" && /^\s*return false;?\s*$/.test(tag.attribs.onclick ?? "");
  const isDisabled = isIdle || "disabled" in tag.attribs || tag.attribs["aria-disabled"] === "true";
  return !isDisabled && !/disabled($|\s)/i.test(namesAround(tag, 2)) && !OTHER_WIDGET.test(namesAround(tag, 3));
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
