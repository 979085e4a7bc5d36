import { type AnyNode, type Element, isTag, isText } from "domhandler";
import { textContent } from "domutils";
import { groupBy } from "../../lib/group-by.ts";
import { classesOf, elementsIn } from "../../page/dom.ts";
import type { Page } from "../../page/page.ts";
import { perObject, shareOf } from "../collections.ts";
import { endsLikeLabel } from "../learning/shape.ts";
import { pageScope, type Scope, scopesAt, spanOf } from "../rules/scope.ts";
import type { Boundary } from "../wrapper.ts";

/** Something that a page shows again and again, which may be its records. */
export interface Repeat {
  extent: Boundary["extent"];
  /** The elements, or those that start or part the runs. */
  marks: Element[];
  scopes: Scope[];
}

const NEVER_RECORDS = /^(option|optgroup|select|button|label|head|body|html|tbody|thead|th)$/;
const OPENS_A_RUN = /^(h\d|dt|b|strong|a|tr|p|div|span|font|img)$/;
const MIN_LENGTH = 8;
/** The share of a repeat's members that must be so long and, of runs, that must have more than their opening. */
const MIN_SHARE = { long: 0.5, withParts: 0.7 };

/** Like elements, and runs of siblings that begin alike. Of those that show the same text, the first is kept. */
export const repeatsOn: (page: Page) => Repeat[] = perObject((page) => {
  const shown = elementsIn(page.dom).filter((element) => page.visible.spans.has(element));
  const all = [...likeElements(shown, page), ...likeRuns(shown, page)].filter(
    ({ scopes }) =>
      scopes.length > 1 && shareOf(scopes, ({ start, end }) => end - start >= MIN_LENGTH) >= MIN_SHARE.long,
  );
  const byText = groupBy(all, ({ scopes }) => scopes.map(({ start, end }) => `${start}-${end}`).join());
  return [...byText.values()].map(([first]) => first);
});

/** A tag with its first class, which usually names the thing where later ones name its state. */
export function sortOf(element: Element): string {
  return `${element.name}.${classesOf(element)[0]?.replace(/\d+/g, "") ?? ""}`;
}

function likeElements(shown: Element[], page: Page): Repeat[] {
  const filled = shown.filter((element) => hasText(element, page) && !NEVER_RECORDS.test(element.name));
  const families = [
    groupBy(filled, (element) => `${pathNumber(element)} ${sortOf(element)}`),
    groupBy(filled, (element) => `${element.parent?.startIndex} ${element.name}`),
    groupBy(filled, (element) => `${pathNumber(element)} ${sortOf(parentOf(element))}`),
    groupBy(
      filled.filter(({ attribs }) => attribs.class || attribs.itemtype),
      (element) => element.attribs.itemtype ?? sortOf(element),
    ),
  ];
  return families
    .flatMap((family) => [...family.values()])
    .filter((marks) => marks.length > 1)
    .map((marks) => ({ extent: "element", marks, scopes: scopesAt(marks, "element", pageScope(page)) }));
}

function likeRuns(shown: Element[], page: Page): Repeat[] {
  const marks = shown.filter((element) => OPENS_A_RUN.test(element.name) || isSeparator(element));
  const families = groupBy(marks, (element) => `${pathNumber(element)} ${sortOf(element)} ${leadOf(element)}`);
  return [...families.values()].flatMap((family): Repeat[] => {
    const extent = isSeparator(family[0]) ? "between" : "run";
    const crowded = [...groupBy(family, ({ parent }) => parent).values()].some((siblings) => siblings.length > 1);
    if (!crowded && extent === "run") return [];
    const scopes = scopesAt(family, extent, pageScope(page));
    const hasParts = ({ root }: Scope): boolean => root.children.filter((node) => hasText(node, page)).length > 1;
    return extent === "between" || shareOf(scopes, hasParts) >= MIN_SHARE.withParts
      ? [{ extent, marks: family, scopes }]
      : [];
  });
}

/** A paragraph or row that is wholly bold, or a heading, may open a run where its plain siblings do not. */
function leadOf(element: Element): string {
  const first = element.children.find(isTag);
  const second = first?.children.find(isTag);
  const bold = [first, second].find((inner) => inner && /^(b|strong|th|h\d)$/.test(inner.name));
  if (!bold) return "";
  return endsLikeLabel(textContent(bold).trim()) ? "caption" : "bold";
}

function isSeparator(element: Element): boolean {
  if (element.name !== "br") return element.name === "hr";
  const before = element.prev && isText(element.prev) && !element.prev.data.trim() ? element.prev.prev : element.prev;
  return before !== null && isTag(before) && before.name === "br";
}

function hasText(node: AnyNode, page: Page): boolean {
  const { start, end } = spanOf(page, node);
  return end > start;
}

function parentOf(element: Element): Element {
  return element.parent && isTag(element.parent) ? element.parent : element;
}

/** The same number for elements on the same path of tags. */
const pathNumber: (element: Element) => number = perObject((element) => {
  let number = parentOf(element) === element ? 0 : pathNumber(parentOf(element));
  for (const character of `/${element.name}`) number = (Math.imul(number, 31) + character.charCodeAt(0)) | 0;
  return number;
});
