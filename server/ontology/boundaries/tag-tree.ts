import { type AnyNode, type Element, isTag, type ParentNode } from "domhandler";
import type { Page } from "../../page/page.ts";
import type { Span } from "../spans.ts";

/** A child in the tag tree, with its place in the page's visible text. */
export interface Child extends Span {
  /** `#text` for bare text. A run of line breaks is one child: `br`, `br br` and so on. */
  tag: string;
  className?: string;
}

/** The children of every element at one path of tags, so that the rows of a grid of cards count as one subtree. */
export type Subtree = Child[][];

const FURNITURE_TAGS = new Set(["nav", "aside", "footer", "header", "select"]);
const FURNITURE_NAMES =
  /^(?:site-?|page-?)?(?:nav|navbar|navigation|menu|sidebar|footer|masthead|banner|contentinfo)$/i;
const MAX_BREAK_RUN = 4;

/** Highest fan-out first. Menus, banners and footers are left out. */
export function subtreesOf(page: Page): Subtree[] {
  const subtrees: Subtree[] = [];
  for (
    let level: ParentNode[][] = [[page.dom]];
    level.length;
    level = level.flatMap((parents) => byTag(page, parents))
  ) {
    for (const parents of level) subtrees.push(parents.map((parent) => childrenOf(page, parent)));
  }
  return subtrees.filter((subtree) => fanOut(subtree) > 1).sort((a, b) => fanOut(b) - fanOut(a));
}

function fanOut(subtree: Subtree): number {
  return subtree.reduce((sum, children) => sum + (children.length > 1 ? children.length : 0), 0);
}

function byTag(page: Page, parents: ParentNode[]): Element[][] {
  const groups = new Map<string, Element[]>();
  for (const child of parents.flatMap((parent) => parent.children)) {
    if (!isTag(child) || isFurniture(child) || !page.visible.spans.has(child)) continue;
    const group = groups.get(child.name) ?? [];
    group.push(child);
    groups.set(child.name, group);
  }
  return [...groups.values()];
}

function childrenOf(page: Page, parent: ParentNode): Child[] {
  const children: Child[] = [];
  for (const node of parent.children) {
    const span = page.visible.spans.get(node);
    const tag = isTag(node) ? node.name : "#text";
    if (!span || (span.start === span.end && tag === "#text")) continue;
    const last = children.at(-1);
    if (tag !== "br" || !last || !isBreak(last.tag)) children.push({ ...span, tag, className: classOf(node) });
    else if (last.tag.split(" ").length < MAX_BREAK_RUN) last.tag += " br";
  }
  return children;
}

export function isBreak(tag: string): boolean {
  return tag === "br" || tag.startsWith("br ");
}

function classOf(node: AnyNode): string | undefined {
  return isTag(node) ? node.attribs.class?.trim().split(/\s+/)[0] : undefined;
}

/** The text of a page that is one record: its main part, from its heading on or from its top, without menus and footers. */
export function mainStretches(page: Page, startsAt: "heading" | "top" = "heading"): Span[] {
  const { text, spans } = page.visible;
  const elements = [...spans.keys()].filter(isTag);
  const sole = (name: string): Span | undefined => {
    const [first, second] = elements.filter((element) => element.name === name && !isInFurniture(element));
    return first && !second ? spans.get(first) : undefined;
  };
  const { start, end } = sole("article") ?? sole("main") ?? { start: 0, end: text.length };
  const heading = sole("h1")?.start ?? start;
  const furniture = elements.filter(isFurniture).flatMap((element) => spans.get(element) ?? []);
  let from = startsAt === "heading" && heading > start && heading < end ? heading : start;
  const kept: Span[] = [];
  for (const skipped of furniture.sort((a, b) => a.start - b.start)) {
    kept.push({ start: from, end: Math.min(skipped.start, end) });
    from = Math.max(from, skipped.end);
  }
  return [...kept, { start: from, end }].filter((stretch) => stretch.end > stretch.start);
}

/** A header or footer of the page, as against one of an article or a card. */
function isFurniture(element: Element): boolean {
  const { name, attribs } = element;
  if (name === "header" || name === "footer")
    return !ancestorsOf(element).some((each) => /^(article|section|main|li)$/.test(each.name));
  return (
    FURNITURE_TAGS.has(name) ||
    [attribs.id, attribs.class, attribs.role].some((each) => FURNITURE_NAMES.test(each ?? ""))
  );
}

function isInFurniture(element: Element): boolean {
  return ancestorsOf(element).some(isFurniture);
}

function ancestorsOf(element: Element): Element[] {
  const ancestors: Element[] = [];
  for (let node = element.parent; node && isTag(node); node = node.parent) ancestors.push(node);
  return ancestors;
}
