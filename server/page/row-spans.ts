import { type Element, isTag, type ParentNode } from "domhandler";
import type { Page } from "./page.ts";

/** A cell with more markup than this lays the page out, as a sidebar does, and is no value of each row. */
const MAX_CELL = { characters: 300, elements: 30 };
/** HTML's own limit. */
const MAX_COLSPAN = 1000;
/** Bounds the copies that a row can be given, and so the size of a table with its cells repeated. */
const MAX_REPEATS_A_ROW = 20;

interface Placed {
  cell: Element;
  column: number;
  rowsLeft: number;
}

/** For each row that a cell above reaches into, all its cells from left to right. */
export function cellsFromAbove(page: Page): Map<ParentNode, Element[]> {
  const filled = new Map<ParentNode, Element[]>();
  if (!/rowspan/i.test(page.source)) return filled;
  const groups = new Set<ParentNode>();
  for (const node of page.visible.spans.keys()) {
    const row = isTag(node) && node.attribs.rowspan && /^t[dh]$/.test(node.name) ? node.parent : null;
    if (row?.parent && !groups.has(row.parent) && hasData(row)) groups.add(row.parent);
  }
  for (const group of groups) {
    let above: Placed[] = [];
    for (const row of group.children.filter(isTag).filter(({ name }) => name === "tr")) {
      const placed = placeCells(row, above);
      const cells = placed.map(({ cell }) => cell).filter((cell) => cell.parent === row || isValue(cell, page));
      if (cells.some(({ parent }) => parent !== row)) filled.set(row, cells);
      above = placed.filter(({ rowsLeft }) => rowsLeft > 0).slice(0, MAX_REPEATS_A_ROW);
    }
  }
  return filled;
}

/** A row of headers alone spans the other rows of headers. */
function hasData(row: ParentNode): boolean {
  return row.children.some((cell) => isTag(cell) && cell.name === "td");
}

function placeCells(row: Element, above: Placed[]): Placed[] {
  const waiting = above.map((placed) => ({ ...placed, rowsLeft: placed.rowsLeft - 1 }));
  const placed: Placed[] = [];
  const nextColumn = (): number => {
    const last = placed.at(-1);
    return last ? last.column + Math.min(Number(last.cell.attribs.colspan) || 1, MAX_COLSPAN) : 0;
  };
  for (const cell of row.children.filter(isTag)) {
    while (waiting[0] && waiting[0].column <= nextColumn()) placed.push(waiting.shift() as Placed);
    const { rowspan } = cell.attribs;
    // `rowspan="0"` reaches to the end of its group.
    placed.push({ cell, column: nextColumn(), rowsLeft: rowspan === "0" ? Infinity : (Number(rowspan) || 1) - 1 });
  }
  return [...placed, ...waiting];
}

function isValue(cell: Element, { visible }: Page): boolean {
  const { start = 0, end = 0 } = visible.spans.get(cell) ?? {};
  let left = MAX_CELL.elements;
  const isSmall = ({ children }: Element): boolean =>
    children.length <= 2 * MAX_CELL.elements &&
    children.every((child) => !isTag(child) || (left-- > 0 && isSmall(child)));
  return end - start <= MAX_CELL.characters && isSmall(cell);
}
