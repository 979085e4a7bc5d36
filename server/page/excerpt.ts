import { type AnyNode, type ChildNode, isTag, type ParentNode } from "domhandler";
import { copyPage } from "./copy-page.ts";
import { classesOf, elementsIn } from "./dom.ts";
import type { Page } from "./page.ts";

/** A list's start, middle and end are kept, since a sorted list may have all its odd records at one end. */
const STRETCHES = 3;
const MIN_ELEMENTS_A_STRETCH = 4;
/** Of the rest, one of each build is kept, up to this many. */
const MAX_ODD_ONES = 12;
/** Anything this short may be one record, and is kept whole. */
const MIN_ALLOWANCE = 1500;

/**
 * The page with its long lists thinned out to about `length` characters each, so that a study of its layout takes no
 * longer for more records. A short page is given as it is.
 */
export function excerptOf(page: Page, length: number): Page {
  if (page.kind !== "html" || page.visible.text.length <= 2 * length) return page;
  const lengthOf = (node: AnyNode): number => {
    const { start = 0, end = 0 } = page.visible.spans.get(node) ?? {};
    return node === page.dom ? page.visible.text.length : end - start;
  };
  const allowed = new Map<AnyNode | null, number>([[null, length]]);
  return copyPage(page, (parent) => {
    const share = (allowed.get(parent.parent) ?? Infinity) / lengthOf(parent);
    const kept = share < 1 ? thinned(parent, share) : parent.children;
    // The few groups that are kept of a list of groups share its allowance.
    const groups = kept.length < parent.children.length ? kept.filter(isTag).length : 1;
    if (share < 1) allowed.set(parent, Math.max((share * lengthOf(parent)) / groups, MIN_ALLOWANCE));
    return kept;
  }).page;
}

/** The page up to an offset in its visible text, which keeps its offsets. */
export function beginningOf(page: Page, end: number): Page {
  const isBefore = (node: AnyNode): boolean => (page.visible.spans.get(node)?.start ?? end) < end;
  return copyPage(page, ({ children }) => children.filter(isBefore)).page;
}

function thinned({ children }: ParentNode, share: number): ChildNode[] {
  const elements = children.filter(isTag);
  const size = Math.max(Math.ceil((elements.length * share) / STRETCHES), MIN_ELEMENTS_A_STRETCH);
  if (elements.length <= 2 * STRETCHES * size) return children;
  const kindAt = (at: number): string => `${elements[at]?.name} ${elements[at] && classesOf(elements[at])[0]}`;
  const kept = new Set<ChildNode>();
  for (let [stretch, to] = [0, 0]; stretch < STRETCHES; stretch++) {
    let from = Math.floor((stretch * (elements.length - size)) / (STRETCHES - 1));
    // Where a record is a run of siblings, the next stretch takes up at the part at which the last left off.
    const earliest = from - size;
    while (stretch > 0 && from > earliest && kindAt(from) !== kindAt(to)) from--;
    to = stretch === STRETCHES - 1 ? elements.length : from + size;
    for (const element of elements.slice(from, to)) kept.add(element);
  }
  const builds = new Set([...kept].map(buildOf));
  const most = builds.size + MAX_ODD_ONES;
  for (const element of elements) {
    if (builds.size < most && builds.size < builds.add(buildOf(element)).size) kept.add(element);
  }
  // Text between elements goes with the element before it.
  let isKept = true;
  return children.filter((node) => {
    if (isTag(node)) isKept = kept.has(node);
    return isKept;
  });
}

function buildOf(node: ChildNode): string {
  const parts = isTag(node) ? elementsIn(node, [node]) : [];
  return [...new Set(parts.map(({ name, attribs }) => `${name} ${attribs.class?.replace(/\d+/g, "")}`))].join();
}
