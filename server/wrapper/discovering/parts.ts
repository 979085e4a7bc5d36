import { isTag, isText } from "domhandler";
import { groupBy } from "../../lib/group-by.ts";
import type { Page } from "../../page/page.ts";
import { mean, perObject, shareOf, sum, unique } from "../collections.ts";
import { isWordy } from "../learning/shape.ts";
import { isMarkedLabel } from "../learning/surroundings.ts";
import { cut } from "../rules/match.ts";
import { overlaps, type Scope } from "../rules/scope.ts";
import { piecesIn } from "../rules/text-nodes.ts";
import { type Cell, type Column, fillOf, gridOf, textsIn } from "../structure/grid.ts";
import { controlsOn, frameOn } from "./signs.ts";

/** One value of one record. */
export interface Part extends Cell {
  column: Column;
  /** The caption before it, or its column's header. */
  label?: string;
}

const INLINE_LABEL = /^([^\d:：\n]{1,30})[:：]\s*(?=[^/\s])/;
const MIN_SHARE_WITH_CAPTION = 0.1;
const MAX_LENGTH_OF_RARE_CAPTION = 12;
/** Prose is long, and nearly all of it is in long lines. */
const PROSE = { minLength: 300, longLine: 100, minShareInLongLines: 0.9 };
const MIN_SHARE_OF_SENTENCES = 0.7;
/** A column is a menu if this much of it is in the page's frame, or in links with this many to a page. */
const MENU = { minShare: 0.5, minLinks: 5 };
const MIN_ROWS_TO_TELL_TEMPLATE = 3;
const MIN_FILL_ON_DETAIL_PAGES = 0.5;

/** Divides each record into its values, in the page's order. Captions and buttons are left out. */
export function partsOf(scopes: Scope[], isWholePages: boolean): Part[][] {
  const { columns, pages } = gridOf(scopes);
  const rows: Part[][] = scopes.map(() => []);
  for (const column of columns.filter((each, n) => each.isLeaf || (n > 0 && isOneValue(each, pages)))) {
    for (const [n, row] of rows.entries()) {
      const free = column.cells[n]?.filter((cell) => !row.some((part) => overlaps(part, cell))) ?? [];
      for (const cell of free) row.push({ ...cell, column, label: column.label });
    }
  }
  const template = new Set(columns.filter((column) => (isWholePages ? isPageTemplate : isButton)(column, pages)));
  return rows.map((row, n) =>
    captioned(
      row.sort((a, b) => a.start - b.start),
      pages[n] as Page,
    ).filter(({ column, text }) => !template.has(column) && /[\p{L}\p{N}]/u.test(text)),
  );
}

/** Prose, a line with some words in bold, or a list of no fixed length, is not taken apart further. */
function isOneValue(column: Column, pages: Page[]): boolean {
  const cells = column.cells.flatMap((own, row) =>
    own.map((cell) => ({ cell, pieces: piecesIn(pages[row] as Page, cell) })),
  );
  if (column.isList) {
    const counts = unique(column.cells.map(({ length }) => length).filter(Boolean));
    return counts.length > 1 && cells.every(({ pieces }) => pieces.length === 1);
  }
  const isSentence = ({ cell: { node, text }, pieces }: (typeof cells)[number]): boolean =>
    !text.includes("\n") &&
    !pieces.some(isMarkedLabel) &&
    node !== undefined &&
    isTag(node) &&
    node.children.some((child) => isText(child) && /[\p{L}\p{N}]/u.test(child.data));
  const isProse = ({ cell: { text } }: (typeof cells)[number]): boolean =>
    text.length >= PROSE.minLength &&
    sum(text.split("\n").map(({ length }) => (length > PROSE.longLine ? length : 0))) >
      PROSE.minShareInLongLines * text.length;
  return shareOf(cells, (each) => isSentence(each) || isProse(each)) > MIN_SHARE_OF_SENTENCES;
}

/** A caption goes with the value after it. */
function captioned(parts: Part[], page: Page): Part[] {
  const isCaption = (part: Part | undefined): boolean => {
    const pieces = part && isWordy(part.text.replace(/\d+/, "")) ? piecesIn(page, part) : [];
    return (
      pieces.length > 0 &&
      isMarkedLabel(pieces.at(-1) as (typeof pieces)[number]) &&
      !INLINE_LABEL.test(part?.text ?? "") &&
      (/[:：]$/.test(part?.text ?? "") || isRepetitive(part?.column as Column))
    );
  };
  return parts.flatMap((part, n) => {
    if (isCaption(part)) return [];
    const inline = INLINE_LABEL.exec(part.text)?.[1];
    const [value] = inline && isCommonCaption(inline, part.column) ? cut(part, String.raw`^[^:：]+[:：]\s*([^]+)`) : [];
    if (value) return [{ ...part, ...value, label: inline }];
    if (isCaption(parts[n - 1])) return [{ ...part, label: parts[n - 1]?.text }];
    // Unmarked words that stand before every value of a column are its caption too.
    return parts[n + 1]?.column.label === part.text &&
      isConstant(part.column) &&
      !isConstant(parts[n + 1]?.column as Column) &&
      /^\P{L}*\d/u.test(parts[n + 1]?.text ?? "")
      ? []
      : [part];
  });
}

/** "Phone: …" is a caption, where "Dune: Part Two" is a title. */
function isCommonCaption(words: string, column: Column): boolean {
  const count = textsOf(column).length;
  const alike = openingsIn(column).get(words)?.length ?? 0;
  return (
    count === 1 ||
    alike > Math.max(1, count * MIN_SHARE_WITH_CAPTION) ||
    (!column.isWhole && words.length < MAX_LENGTH_OF_RARE_CAPTION)
  );
}

const textsOf = perObject((column: Column) => textsIn(column));
const openingsIn = perObject((column: Column) => groupBy(textsOf(column), (text) => INLINE_LABEL.exec(text)?.[1]));
const varietyIn = perObject((column: Column) => unique(textsOf(column)).length);

function isRepetitive(column: Column): boolean {
  return varietyIn(column) <= Math.max(textsOf(column).length / 2, 1);
}

function isConstant(column: Column): boolean {
  return varietyIn(column) === 1;
}

function isButton(column: Column, pages: Page[]): boolean {
  const texts = textsIn(column);
  return (
    isConstant(column) &&
    texts.length >= Math.min(MIN_ROWS_TO_TELL_TEMPLATE, pages.length) &&
    isWordy(texts[0] ?? "") &&
    !/[@.]\w/.test(texts[0] ?? "") &&
    !column.isHeading &&
    shareIn(controlsOn, column, pages) === 1
  );
}

/** What all the pages show, what few of them do, and their menus. */
function isPageTemplate(column: Column, pages: Page[]): boolean {
  if (pages.length === 1) return shareIn(frameOn, column, pages) > MENU.minShare;
  const texts = textsIn(column);
  const isLinks =
    column.isList && shareIn(controlsOn, column, pages) > MENU.minShare && texts.length > MENU.minLinks * pages.length;
  const isSame =
    unique(column.cells.filter(({ length }) => length).map((cells) => cells.map(({ text }) => text).join())).length ===
    1;
  return (
    isSame || isLinks || fillOf(column) < MIN_FILL_ON_DETAIL_PAGES || shareIn(frameOn, column, pages) > MENU.minShare
  );
}

function shareIn(setOn: typeof controlsOn, { cells }: Column, pages: Page[]): number {
  const shares = pages.flatMap((page, row) =>
    (cells[row] ?? []).map((cell) => shareOf(piecesIn(page, cell), (piece) => setOn(page).has(piece))),
  );
  return mean(shares);
}
