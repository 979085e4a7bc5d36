import { type AnyNode, type ChildNode, Document, hasChildren, type ParentNode } from "domhandler";
import { groupBy } from "../../lib/group-by.ts";
import type { Page } from "../../page/page.ts";
import type { Span } from "../../page/visible-text.ts";
import type { Boundary } from "../wrapper.ts";

/** The part of a page that one object lies in. Its span is in the page's visible text. */
export interface Scope extends Span {
  page: Page;
  /** An element, the document, or a stand-in whose children are a run of siblings. */
  root: ParentNode;
}

export function pageScope(page: Page): Scope {
  return { page, root: page.dom, start: 0, end: page.visible.text.length };
}

export function elementScope(page: Page, root: ParentNode): Scope {
  return root === page.dom ? pageScope(page) : { page, root, ...spanOf(page, root) };
}

function runScope(page: Page, nodes: ChildNode[]): Scope {
  const spans = nodes.flatMap((node) => page.visible.spans.get(node) ?? []);
  return { page, root: new Document(nodes), start: spans[0]?.start ?? 0, end: spans.at(-1)?.end ?? 0 };
}

/** The scopes that a boundary's nodes mark out, in order. */
export function scopesAt(nodes: AnyNode[], extent: Boundary["extent"], within: Scope): Scope[] {
  const { page } = within;
  const scopes =
    extent === "element"
      ? nodes.filter(hasChildren).map((node) => elementScope(page, node))
      : [...groupBy(nodes, (node) => node.parent).values()].flatMap((marks) => runsOf(marks, extent, within));
  return scopes.sort((a, b) => a.start - b.start);
}

/** A node that is not shown has an empty span, at the end of the last thing shown before it. */
export function spanOf(page: Page, node: AnyNode): Span {
  const { spans } = page.visible;
  const own = spans.get(node);
  if (own) return own;
  let before = node.prev;
  while (before && !spans.has(before)) before = before.prev;
  const at = before ? spanOf(page, before).end : node.parent ? spanOf(page, node.parent).start : 0;
  return { start: at, end: at };
}

export function holds(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

function runsOf(marks: AnyNode[], extent: Boundary["extent"], within: Scope): Scope[] {
  const first = marks[0] as ChildNode;
  const isMark = new Set(marks);
  const siblings = within.root.children.includes(first) ? within.root.children : (first.parent?.children ?? []);
  const runs: ChildNode[][] = extent === "between" ? [[]] : [];
  for (const node of siblings) {
    if (isMark.has(node)) runs.push(extent === "between" ? [] : [node]);
    else runs.at(-1)?.push(node);
  }
  return runs.map((run) => runScope(within.page, run)).filter((scope) => scope.end > scope.start);
}
