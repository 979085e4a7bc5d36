import { type AnyNode, type Element, isTag } from "domhandler";
import { groupBy } from "../../lib/group-by.ts";
import { ancestorsOf, classesOf } from "../../page/dom.ts";
import type { Page } from "../../page/page.ts";
import { commonest, shareOf, spread } from "../collections.ts";
import { headerAbove } from "../learning/column-headers.ts";
import { labelBefore } from "../learning/surroundings.ts";
import type { Match } from "../rules/match.ts";
import { type Scope, spanOf } from "../rules/scope.ts";
import { align, type Slot } from "./align.ts";

/** Records that nobody labelled, with their parts lined up. */
export interface Grid {
  /** The page of each row. */
  pages: Page[];
  /** Containers come before their parts, and otherwise in the page's order. */
  columns: Column[];
}

export interface Column {
  /** For each row: one cell or none or, if it `isList`, any number. */
  cells: Cell[][];
  isList: boolean;
  /** It has no parts that are columns too. */
  isLeaf: boolean;
  /** It is an element or a JSON value, and not just some of one's text. */
  isWhole: boolean;
  isHeading: boolean;
  /** Its caption or column header. */
  label?: string;
  /** What the page's code calls it: classes, an `itemprop`, JSON keys. The nearest comes first. */
  names: string[];
}

export interface Cell extends Match {
  node?: AnyNode;
}

const MIN_SHARE_WITH_LABEL = 0.7;
const MAX_SAMPLED = 8;

export function gridOf(scopes: Scope[], slots: Slot[] = align(scopes)): Grid {
  return { pages: scopes.map(({ page }) => page), columns: slots.map((slot) => columnOf(slot, scopes)) };
}

export function textsIn({ cells }: Pick<Column, "cells">): string[] {
  return cells.flat().map(({ text }) => text);
}

export function fillOf({ cells }: Pick<Column, "cells">): number {
  return shareOf(cells, (row) => row.length);
}

export function cellAt(page: Page, node: AnyNode, { start, end } = spanOf(page, node)): Cell {
  const text = page.visible.text.slice(start, end).trimStart();
  return { node, text, start: end - text.length, end };
}

function columnOf({ members, isList, isLeaf }: Slot, scopes: Scope[]): Column {
  const cells: Cell[][] = scopes.map(() => []);
  for (const { row, node } of members) {
    const scope = scopes[row] as Scope;
    cells[row]?.push(cellAt(scope.page, node, node === scope.root ? scope : undefined));
  }
  const { node } = members[0] as Slot["members"][number];
  const around = [node, ...ancestorsOf(node).slice(0, 2)].filter(isTag);
  return {
    cells,
    isList,
    isLeaf,
    isWhole: isTag(node),
    isHeading: [...around, ...(isTag(node) ? node.children.filter(isTag) : [])].some(({ name }) => /^h\d$/.test(name)),
    label: labelOf(cells, scopes),
    names: around.slice(0, 2).flatMap(namesOf),
  };
}

function namesOf(element: Element): string[] {
  const { itemprop, id, headers, "data-label": label, "data-testid": test } = element.attribs;
  return [itemprop, label, headers, test, ...classesOf(element), id].filter((name) => name !== undefined);
}

/** A table's header, or the words that stand before nearly every cell. */
function labelOf(cells: Cell[][], scopes: Scope[]): string | undefined {
  const filled = spread(
    cells.flatMap(([cell], row) => (cell ? [{ cell, scope: scopes[row] as Scope }] : [])),
    MAX_SAMPLED,
  );
  const labels = filled.map(({ cell, scope }) => labelBefore(cell.start, scope));
  const usual = commonest(labels.map((label) => label?.text));
  const same = groupBy(labels, (label) => label?.text).get(usual) ?? [];
  const isSteady = same.length >= MIN_SHARE_WITH_LABEL * labels.length;
  if (isSteady && same[0]?.isMarked) return usual;
  // The first row may be the header itself.
  const header = commonest(filled.flatMap(({ cell, scope }) => (cell.node && headerAbove(cell.node, scope)) ?? []));
  return header ?? (isSteady && same.length > 1 ? usual : undefined);
}
