import { type AnyNode, type ChildNode, Document, Element, isTag, isText, type ParentNode, Text } from "domhandler";
import { asidesOn } from "./asides.ts";
import type { Page } from "./page.ts";
import { cellsFromAbove } from "./row-spans.ts";

/** Ways in which a page's markup differs from what a reader takes from it. */
export const TIDYINGS = ["hidden", "struck", "rowspan"] as const;
export type Tidying = (typeof TIDYINGS)[number];

/** A page as it reads: without hidden sort keys or struck-out prices, and with a cell in each row that it spans. */
export interface View {
  /** The original itself, if there was nothing to tidy. */
  page: Page;
  original: Page;
  /** The tidyings that changed something. */
  changes: Tidying[];
  /** For each node of `page`, the one that it is a copy of. Empty if nothing was changed. */
  origins: Map<AnyNode, AnyNode>;
  /** The nodes of cells that are repeated from a row above. */
  repeats: Set<AnyNode>;
}

const views = new WeakMap<Page, Map<string, View>>();

export function viewOf(page: Page, tidyings: readonly Tidying[] = TIDYINGS): View {
  const known = views.get(page) ?? new Map<string, View>();
  const view = known.get(tidyings.join()) ?? tidied(page, tidyings);
  views.set(page, known.set(tidyings.join(), view));
  return view;
}

function tidied(original: Page, tidyings: readonly Tidying[]): View {
  const [origins, repeats] = [new Map<AnyNode, AnyNode>(), new Set<AnyNode>()];
  const asides = new Map([...(tidyings.length ? asidesOn(original) : [])].filter(([, why]) => tidyings.includes(why)));
  const filled = tidyings.includes("rowspan") ? cellsFromAbove(original) : new Map<ParentNode, Element[]>();
  const changes = [...new Set<Tidying>([...asides.values(), ...(filled.size ? ["rowspan" as const] : [])])];
  if (!changes.length) return { page: original, original, changes, origins, repeats };

  function copyChildren<T extends ParentNode>(from: ParentNode, to: T, isRepeat: boolean): T {
    for (const node of filled.get(from) ?? from.children) {
      if (asides.has(node) || !(isTag(node) || isText(node))) continue;
      const copy: ChildNode = isTag(node) ? new Element(node.name, node.attribs) : new Text(node.data);
      const prev = to.children.at(-1) ?? null;
      // Document order is read from `startIndex`, which a repeated cell cannot share with its first copy.
      Object.assign(copy, { parent: to, prev, startIndex: origins.size });
      if (prev) prev.next = copy;
      to.children.push(copy);
      origins.set(copy, node);
      if (isRepeat || node.parent !== from) repeats.add(copy);
      if (isTag(node)) copyChildren(node, copy as Element, repeats.has(copy));
    }
    return to;
  }

  return {
    page: original.withDom(copyChildren(original.dom, new Document([]), false)),
    original,
    changes,
    origins,
    repeats,
  };
}
