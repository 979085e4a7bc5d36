import { type AnyNode, type Element, isTag } from "domhandler";
import { ancestorsOf } from "../../page/dom.ts";
import { perObject } from "../collections.ts";
import type { Scope } from "../rules/scope.ts";
import { normalizedText } from "../rules/xpath-steps.ts";
import { isWordy } from "./shape.ts";

/** The header of the column that a node is in, where the scope is a table's row. */
export function headerAbove(node: AnyNode, { root }: Scope): string | undefined {
  const cell = [node, ...ancestorsOf(node)].find(({ parent }) => parent === root);
  const header = cell && headerOf(cell);
  return header && normalizedText(header);
}

export function headerOf(cell: AnyNode): Element | undefined {
  const [row, ...above] = ancestorsOf(cell);
  const table = above.find((element) => element.name === "table");
  if (row?.name !== "tr" || !table) return undefined;
  const first = firstRowsOf(table).get(cellsOf(row).length);
  const header = first && first !== row ? cellsOf(first)[cellsOf(row).indexOf(cell as Element)] : undefined;
  const isHeader =
    header &&
    (header.name === "th" ||
      ancestorsOf(header)[1]?.name === "thead" ||
      cellsOf(first as Element).every((other) => !/\d/.test(normalizedText(other))));
  return isHeader && isWordy(normalizedText(header).replace(/\d+/, "")) ? header : undefined;
}

/** For each number of cells, the first row that has so many. */
const firstRowsOf = perObject((table: Element) => {
  const rows = cellsOf(table).flatMap((part) => (part.name === "tr" ? [part] : cellsOf(part)));
  return new Map(rows.reverse().map((row) => [cellsOf(row).length, row]));
});

function cellsOf(parent: Element): Element[] {
  return parent.children.filter(isTag);
}
