import { maxBy } from "../../lib/collections.ts";
import { groupBy } from "../../lib/group-by.ts";
import { elementsIn } from "../../page/dom.ts";
import type { Page } from "../../page/page.ts";
import { mean, shareOf, spread, sum, unique } from "../collections.ts";
import { elementScope, pageScope, type Scope } from "../rules/scope.ts";
import { piecesIn, type TextPiece } from "../rules/text-nodes.ts";
import { bestListOn } from "./best-list.ts";
import { dataRows, hasPlace, isSubject, schemaRows, withJson } from "./json-rows.ts";
import { textOf } from "./record-worth.ts";
import type { Row } from "./row.ts";
import { shownRows } from "./shown-rows.ts";
import { hasAddress } from "./signs.ts";

const PAGES_SAMPLED = 5;
/** A list is what a page is about if it holds this much of what the page does not share with the others. */
const MIN_SHARE_OF_OWN_TEXT = 0.5;
const MIN_PLACES_IN_A_LIST = 3;
const MIN_SHARE_OF_LIST_PAGES = 0.5;
/** Rows of captions open with words that other pages have too, differ from each other, and hold one value each. */
const CAPTIONS = { maxShareOwn: 0.5, minVariety: 0.7, maxValuesEach: 2 };

export function findRows(pages: Page[]): Row[] {
  const shown = pages.filter(({ kind }) => kind === "html");
  return [...(shown.length ? rowsInHtml(shown) : []), ...dataRows(pages.filter(({ kind }) => kind === "json"))];
}

/** schema.org data says what a page is about. Without it, pages are lists, unless comparing them shows one thing each. */
function rowsInHtml(pages: Page[]): Row[] {
  const described = [schemaRows(pages), microdataRows(pages)].find(({ length }) => length) ?? [];
  const scopes = areLists(spread(pages, PAGES_SAMPLED)) ? pages.flatMap((page) => bestListOn(page)?.scopes ?? []) : [];
  const listed = scopes.length ? shownRows(scopes) : [];
  const merged = described.length > pages.length ? withJson(listed, described) : undefined;
  if (merged) return merged;
  const listsPlaces = scopes.filter((scope) => hasAddress(scope.page, scope)).length >= MIN_PLACES_IN_A_LIST;
  const isPublisher = pages.length > 1 && unique(described.map(({ record }) => JSON.stringify(record))).length === 1;
  const isAboutThem =
    described.length >= listed.length || (!listsPlaces && described.some(hasPlace) && isHeadlined(described));
  if (described.length && isAboutThem && !isPublisher) return described;
  if (listsPlaces) return listed;
  // A page that scripts draw has its records only in their data.
  const scripted = dataRows(pages);
  if (scripted.filter(hasPlace).length >= Math.max(listed.length, pages.length * MIN_PLACES_IN_A_LIST)) return scripted;
  return listed.length ? listed : pages.length > 1 ? shownRows(pages.map(pageScope), true) : [];
}

function microdataRows(pages: Page[]): Row[] {
  const items = pages.flatMap((page) =>
    elementsIn(page.dom)
      .filter(({ name, attribs }) => isSubject(attribs.itemtype) && !/^(html|body)$/.test(name))
      .map((element) => ({ type: element.attribs.itemtype, scope: elementScope(page, element) })),
  );
  const types = [...groupBy(items, ({ type }) => type).values()].map((same) => same.map(({ scope }) => scope));
  const best = maxBy(types, (scopes) => sum(scopes.map(({ start, end }) => Math.sqrt(end - start))));
  return best ? shownRows(best) : [];
}

/** A site describes its owner on every page, but only a page's subject is in its main heading. */
function isHeadlined(rows: Row[]): boolean {
  return rows.some(({ page, record: { name } }) =>
    elementsIn(page.dom).some(
      (element) =>
        element.name === "h1" && typeof name === "string" && textOf(elementScope(page, element)).includes(name),
    ),
  );
}

/** On a detail page the best repeat is a menu, a side list, or rows of captions that every page has. */
function areLists(pages: Page[]): boolean {
  const distinct = [...new Map(pages.map((page) => [page.visible.text, page])).values()];
  if (distinct.length < 2) return true;
  const pagesWith = groupBy(
    distinct.flatMap((page) => unique(piecesIn(page, pageScope(page)).map(({ text }) => text))),
    (text) => text,
  );
  const isOwn = ({ text }: TextPiece): boolean => (pagesWith.get(text)?.length ?? 0) <= distinct.length / 2;
  const ownLength = (scope: Scope): number =>
    sum(
      piecesIn(scope.page, scope)
        .filter(isOwn)
        .map(({ text }) => text.length),
    );
  const verdicts = distinct.map((page) => {
    const scopes = bestListOn(page)?.scopes ?? [];
    const openings = scopes.flatMap((scope) => piecesIn(page, scope).slice(0, 1));
    const isCaptioned =
      shareOf(openings, isOwn) < CAPTIONS.maxShareOwn &&
      unique(openings.map(({ text }) => text)).length > CAPTIONS.minVariety * openings.length &&
      mean(scopes.map((scope) => piecesIn(page, scope).filter(isOwn).length)) < CAPTIONS.maxValuesEach;
    return (
      !isCaptioned && sum(scopes.map(ownLength)) >= MIN_SHARE_OF_OWN_TEXT * Math.max(ownLength(pageScope(page)), 1)
    );
  });
  return shareOf(verdicts, Boolean) >= MIN_SHARE_OF_LIST_PAGES;
}
