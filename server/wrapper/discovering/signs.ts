import type { Element } from "domhandler";
import { findAddresses } from "../../address/find-addresses.ts";
import { ancestorsOf } from "../../page/dom.ts";
import type { Page } from "../../page/page.ts";
import type { Span } from "../../page/visible-text.ts";
import { lastAtMost, perObject } from "../collections.ts";
import { piecesOf, type TextPiece } from "../rules/text-nodes.ts";
import { CJK_STREET } from "../structure/kinds.ts";

export type Sign = "street" | "postcode" | "phone" | "price" | "date";

/** Rough and quick: they only say that a stretch of a page holds data. */
const ROUGH = {
  phone: /(?<!\d)(?:\+\d|\(?\d{2})\d*[ ()./-]{1,3}\d[\d ()./-]{1,14}\d{2}(?!\d)/g,
  price: /\p{Sc}\s?\d|\d\s?(?:\p{Sc}|EUR|CHF|USD|GBP|kr\b|zł)/gu,
  date: /(?<![\d./-])(?:\d{1,2}[./-]\d{1,2}[./-](?:20)?\d\d|20\d\d-\d\d-\d\d|\d\d?:\d\d|\d\d?(?:st|nd|rd|th)?, 20\d\d|\d\d?\.? \p{L}{3,9}\.? 20\d\d)(?!\d)|\b(?:Jan|Feb|Mar|Apr|May|June?|July?|Aug|Sept?|Oct|Nov|Dec)[a-z]*\.? \d\d?\b/gu,
};
const MIN_PHONE_DIGITS = 7;
const YEARS = /^(19|20)\d\d\D+(19|20)\d\d$/;
const MAX_SHARE_OF_FRAME = 0.5;
const FRAME =
  /(?:^|[\s_-])(?:nav|navbar|navigation|menu|footer|breadcrumbs?|pagination|pager|cookies?|sidebar|facets?|filters?)(?:$|[\s_-])/i;

/** Where a page shows addresses, phones, prices and dates, each in order. */
export const signsOn: (page: Page) => Record<Sign, Span[]> = perObject(({ visible: { text } }) => {
  const spansOf = (pattern: RegExp): (Span & { text: string })[] =>
    [...text.matchAll(pattern)].map(({ 0: found, index }) => ({
      text: found,
      start: index,
      end: index + found.length,
    }));
  const mentions = findAddresses(text);
  const streets = [...mentions.filter(({ type }) => type !== "postcode"), ...spansOf(new RegExp(CJK_STREET, "gu"))];
  const date = spansOf(ROUGH.date);
  return {
    street: streets.sort((a, b) => a.start - b.start),
    postcode: mentions.filter(({ type }) => type === "postcode"),
    phone: spansOf(ROUGH.phone).filter(
      (phone) =>
        phone.text.replace(/\D/g, "").length >= MIN_PHONE_DIGITS && !YEARS.test(phone.text) && !signIn(date, phone),
    ),
    price: spansOf(ROUGH.price),
    date,
  };
});

/** The last few of the signs that lie in a stretch. */
export function signsWithin(signs: Span[], { start, end }: Span, most: number): Span[] {
  const after = lastAtMost(signs, end - 1, (sign) => sign.start) + 1;
  return signs.slice(Math.max(after - most, 0), after).filter((sign) => sign.start >= start);
}

/** The last of the signs that overlaps a stretch. */
export function signIn(signs: Span[], { start, end }: Span): Span | undefined {
  const last = signs[lastAtMost(signs, end - 1, (sign) => sign.start)];
  return last && last.end > start ? last : undefined;
}

export function hasAddress(page: Page, span: Span): boolean {
  const { street, postcode } = signsOn(page);
  return Boolean(signIn(street, span) ?? signIn(postcode, span));
}

/** The text that is there to be pressed: links, buttons and the choices of a form. */
export const controlsOn: (page: Page) => Set<TextPiece> = perObject(
  (page) =>
    new Set(
      piecesOf(page).filter(({ node }) => ancestorsOf(node).some(({ name }) => /^(a|button|label|option)$/.test(name))),
    ),
);

/** The text of menus, footers and the like. A body's classes often name those too, so a frame must be the lesser part. */
export const frameOn: (page: Page) => Set<TextPiece> = perObject((page) => {
  const { spans, text } = page.visible;
  const isFrame = perObject((element: Element): boolean => {
    const { start = 0, end = 0 } = spans.get(element) ?? {};
    const { class: classes = "", id = "", role = "" } = element.attribs;
    return (
      /^(nav|select)$/.test(element.name) ||
      (end - start < text.length * MAX_SHARE_OF_FRAME && FRAME.test(`${element.name} ${classes} ${id} ${role}`))
    );
  });
  return new Set(piecesOf(page).filter(({ node }) => ancestorsOf(node).some(isFrame)));
});
