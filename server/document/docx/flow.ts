import type { Row, Table, Token } from "../blocks.ts";
import type { Text } from "../layout/items.ts";
import { isBold } from "../layout/lines.ts";
import { splitBefore } from "../layout/tally.ts";
import { labelOf, type Marker, markersOf } from "../layout/wording.ts";
import { holds, linesOf, type Node } from "./text.ts";

/** A line, with the stretches that its tabs part. */
type Tabbed = Text & { stretches: Token[][] };

const TWIPS_PER_POINT = 20;
const POINTS_PER_LEVEL = 18;
const MAX_HEADING_WORDS = 40;
const MIN_TABBED_ROWS = 3;

/** A Word document's paragraphs and tables, in order. */
export function flowOf(body: Node[]): (Text | Table)[] {
  const counts: number[] = [];
  let isAfterBlock = true;
  const flow = body.flatMap(function partsOf(node): (Tabbed | Table)[] {
    // A table that holds others only lays the page out.
    if (holds(node, "table")) return (node.children ?? []).flatMap(partsOf);
    if (node.type === "table") return [{ kind: "table", rows: (node.children ?? []).map(rowOf) }];
    const lines = linesOf(node);
    const isHeading = /^(heading|title)/i.test(node.styleName ?? "");
    const isSetApart = isAfterBlock || isHeading || lines.length > 1;
    isAfterBlock = lines.length !== 1;
    const marker = lines.length && node.numbering ? nextMarker(node.numbering, counts) : undefined;
    const indent = (Number(node.indent?.start ?? 0) - Number(node.indent?.hanging ?? 0)) / TWIPS_PER_POINT || 0;
    // A list's indent is kept with its numbering, which mammoth does not give.
    const left = node.numbering
      ? Number(node.numbering.level) * POINTS_PER_LEVEL
      : Math.max(indent, (counts.length - 1) * POINTS_PER_LEVEL, 0);
    if (isHeading && !marker) counts.length = 0;
    return lines.map((stretches, n) => {
      const words = stretches.flat();
      const standsOut = isHeading || (isBold({ words }) && words.length <= MAX_HEADING_WORDS);
      const isTabbed = stretches.length > 1 && stretches[0]?.length === 1;
      return {
        kind: "text",
        words,
        stretches,
        left,
        standsOut,
        isTabbed,
        isSetApart: isSetApart && !n,
        marker: n ? undefined : marker,
      };
    });
  });
  return splitBefore(flow, (part, before) => !columnsOf(part) || columnsOf(part) !== columnsOf(before)).flatMap(
    (run) => (run.length >= MIN_TABBED_ROWS ? [tabbedTable(run as Tabbed[])] : run.flatMap(partedAtLabels)),
  );
}

function nextMarker({ level, isOrdered }: NonNullable<Node["numbering"]>, counts: number[]): Marker {
  const depth = Number(level) || 0;
  counts.length = depth + 1;
  counts[depth] = (counts[depth] ?? 0) + 1;
  return { length: 0, style: `level ${depth} ${isOrdered}`, number: isOrdered ? counts[depth] : undefined };
}

function rowOf({ children = [], isHeader }: Node, n: number): Row {
  const cells = children.map((cell) => ({
    lines: linesOf(cell).map((line) => line.flat()),
    columns: cell.colSpan,
    rows: cell.rowSpan,
  }));
  return { isHeader: isHeader || (n === 0 && namesColumns(cells.flatMap(({ lines }) => lines.flat()))), cells };
}

function namesColumns(words: Token[]): boolean {
  return isBold({ words }) && !words.some(({ text }) => /\d/.test(text));
}

function labelIn(words: Token[]): string | undefined {
  return labelOf(words.map(({ text }) => text).join(" "));
}

/** 0 for a line whose tabs only follow an item's number, or captions. */
function columnsOf(part: Tabbed | Table): number {
  if (part.kind === "table" || part.stretches.length < 2 || part.stretches.some(labelIn)) return 0;
  return part.stretches.length === 2 && markersOf(part.words).length ? 0 : part.stretches.length;
}

function tabbedTable(lines: Tabbed[]): Table {
  const rows = lines.map(({ stretches, words }, n) => ({
    isHeader: n === 0 && namesColumns(words),
    cells: stretches.map((own) => ({ lines: [own] })),
  }));
  return { kind: "table", rows };
}

function partedAtLabels(part: Tabbed | Table): (Text | Table)[] {
  if (part.kind === "table") return [part];
  const groups = splitBefore(
    part.stretches,
    (words, before) => labelIn(words) && markersOf(before)[0]?.length !== before.length,
  );
  return groups.map((group, n) => ({
    ...part,
    words: group.flat(),
    ...(n && { marker: undefined, isSetApart: false }),
  }));
}
