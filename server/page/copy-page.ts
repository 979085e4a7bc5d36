import { type AnyNode, type ChildNode, Document, Element, isTag, isText, type ParentNode, Text } from "domhandler";
import type { Page } from "./page.ts";

export interface Copy {
  page: Page;
  /** For each node of `page`, the one that it is a copy of. */
  origins: Map<AnyNode, AnyNode>;
}

/** A page in which each node has the children that `childrenOf` gives for it. They may come from anywhere on the page. */
export function copyPage(original: Page, childrenOf: (parent: ParentNode) => ChildNode[]): Copy {
  const origins = new Map<AnyNode, AnyNode>();

  function fill<T extends ParentNode>(parent: T, from: ParentNode): T {
    for (const node of childrenOf(from)) {
      if (!isTag(node) && !isText(node)) continue;
      const copy = isTag(node) ? new Element(node.name, node.attribs) : new Text(node.data);
      copy.parent = parent;
      copy.prev = parent.children.at(-1) ?? null;
      if (copy.prev) copy.prev.next = copy;
      // Document order is read from `startIndex`, which two copies of one node cannot share.
      copy.startIndex = origins.size;
      parent.children.push(copy);
      origins.set(copy, node);
      if (isTag(node)) fill(copy as Element, node);
    }
    return parent;
  }

  return { page: original.withDom(fill(new Document([]), original.dom)), origins };
}
