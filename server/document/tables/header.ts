import { distance } from "fastest-levenshtein";
import { isBold, textOf } from "../layout/lines.ts";
import { shareOf } from "../layout/tally.ts";
import type { Break } from "./breaks.ts";
import type { Grid, GridLine } from "./grid.ts";

const MAX_HEADER_LINES = 8;
const MAX_LINES_COMPARED = 200;
/** A column in which this share of the lines have figures is one of figures. */
const MIN_FIGURE_SHARE = 0.6;
const MAX_MISREAD = 0.15;

/** How many lines at the top name the columns: they are in bold, or have words above figures. */
export function headerLength({ lines, columns, isRuled }: Grid, breaks: Map<GridLine, Break>): number {
  const body = lines
    .slice(Math.min(MAX_HEADER_LINES, lines.length >> 1))
    .slice(0, MAX_LINES_COMPARED)
    .filter(({ isAcross }) => !isAcross);
  const usually = (test: (cell: NonNullable<GridLine["cells"][number]>) => boolean): number[] =>
    Array.from({ length: columns }, (_, column) =>
      shareOf(
        body.flatMap(({ cells }) => cells[column] ?? []),
        test,
      ),
    );
  const [figures, bold] = [usually(({ text }) => /\d/.test(text)), usually(isBold)];
  const isOfFigures = (column: number): boolean => (figures[column] as number) >= MIN_FIGURE_SHARE;
  const isAllBold = ({ cells }: GridLine): boolean =>
    cells.every((cell) => !cell || isBold(cell)) &&
    cells.some((cell, column) => cell && (bold[column] as number) < 0.5);
  const isData = (one: GridLine): boolean =>
    !one.isAcross &&
    !isAllBold(one) &&
    one.cells.some((cell, column) => cell && isOfFigures(column) && /\d/.test(cell.text));
  const names = (one: GridLine): boolean =>
    one.line.pieces.length > 1 &&
    (isAllBold(one) || one.cells.some((cell, column) => cell && isOfFigures(column) && !/\d/.test(cell.text)));
  const top = lines.slice(0, Math.min(MAX_HEADER_LINES, lines.length - 1));
  const data = top.findIndex(isData);
  const first = top.slice(0, data < 0 ? undefined : data).findIndex(names);
  if (first < 0) return 0;
  const isBreak = (n: number): boolean => breaks.get(lines[n] as GridLine) === "drawn";
  const drawn = top.findIndex((_, n) => n >= first && isBreak(n + 1));
  const isWhole = drawn >= 0 && (data < 0 || drawn < data);
  if (isRuled && !isWhole && drawn >= 0) return 0;
  let end = isWhole ? drawn + 1 : first + 1;
  while (
    end < (data < 0 ? top.length : data) &&
    names(lines[end] as GridLine) &&
    (isAllBold(lines[end] as GridLine) || (!isWhole && !breaks.get(lines[end] as GridLine)))
  )
    end++;
  return end;
}

/** Whether a line is the header's, printed again. */
export function repeatsHeader(header: GridLine[]): (one: GridLine) => boolean {
  const names =
    header[0]?.cells.map((_, column) => ` ${header.flatMap(({ cells }) => cells[column]?.text ?? []).join(" ")} `) ??
    [];
  const texts = header.map(({ line }) => textOf(line));
  return ({ line, cells }) =>
    cells.every((cell, column) => !cell || names[column]?.includes(` ${cell.text} `)) ||
    (line.area.sheet.scan !== undefined &&
      texts.some((other) => distance(textOf(line), other) <= other.length * MAX_MISREAD));
}
