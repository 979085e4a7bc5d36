import type { AnyNode, Element, ParentNode } from "domhandler";
import { asidesOn } from "./asides.ts";
import { type Copy, copyPage } from "./copy-page.ts";
import type { Page } from "./page.ts";
import { cellsFromAbove } from "./row-spans.ts";

/** Ways in which a page's markup differs from what a reader takes from it. */
export const TIDYINGS = ["hidden", "struck", "rowspan"] as const;
export type Tidying = (typeof TIDYINGS)[number];

/** A page as it reads: without hidden sort keys or struck-out prices, and with a cell in each row that it spans. */
export interface View extends Copy {
  /** With nothing to tidy, this is `page` itself, and there are no `origins`. */
  original: Page;
  /** The tidyings that changed something. */
  changes: Tidying[];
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
  const repeats = new Set<AnyNode>();
  const asides = new Map([...(tidyings.length ? asidesOn(original) : [])].filter(([, why]) => tidyings.includes(why)));
  const filled = tidyings.includes("rowspan") ? cellsFromAbove(original) : new Map<ParentNode, Element[]>();
  const changes = [...new Set<Tidying>([...asides.values(), ...(filled.size ? ["rowspan" as const] : [])])];
  if (!changes.length) return { page: original, original, changes, origins: new Map(), repeats };
  const copy = copyPage(original, (parent) =>
    (filled.get(parent) ?? parent.children).filter((node) => !asides.has(node)),
  );
  for (const [node, origin] of filled.size ? copy.origins : []) {
    const parent = node.parent as ParentNode;
    if (repeats.has(parent) || (copy.origins.get(parent) ?? original.dom) !== origin.parent) repeats.add(node);
  }
  return { ...copy, original, changes, repeats };
}
