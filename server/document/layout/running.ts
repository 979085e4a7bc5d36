import { distance } from "fastest-levenshtein";
import { remember } from "../../lib/collections.ts";
import { gapBetween, type Line, textOf } from "./lines.ts";
import { countOf } from "./tally.ts";

/** The shares of a sheet's height in which its header and its footer may stand. */
const ZONE = { top: 0.2, bottom: 0.15 };
const MAX_LINES = 8;
/** The sheets that one is compared with. Facing pages may have different headers. */
const NEARBY = [-4, -2, -1, 1, 2, 4];
/** In a longer document, two sheets may end with the same words by chance. */
const FEW_SHEETS = 4;
/** In ems: the white that sets a header apart from the text, and how far it may move from sheet to sheet. */
const MIN_GAP = 0.6;
const MAX_DRIFT = { printed: 0.5, scanned: 2 };
/** The share of a header's letters that OCR may read in two ways. */
const MAX_MISREAD = 0.1;
const PAGE_NUMBER =
  /\b(?:page|pg\.?|p\.|página|seite|sheet) ?(?:no\.?|number|#)? ?:? ?\d+(?: ?(?:of|de|von|\/) ?\d+)?|^\W*\d{1,4}(?: ?(?:of|\/) ?\d{1,4})?\W*$|\d+ ?\| ?p ?a ?g ?e|\| ?\d{1,3}$/gi;
const TIME_PRINTED = /\b\d\d?:\d\d:\d\d\b/g;
const NUMBERED = "\0";

type Edge = "top" | "bottom";

/**
 * Takes away page numbers, and what is printed again at the edge of each sheet. A header stays where it says something
 * new: on the first sheet, and where it takes the place of another, as a county's name does.
 */
export function withoutRunningLines(all: Line[][]): Line[][] {
  const sheets = all.filter(({ length }) => length);
  const keys = new Map<Line, string>();
  const keyOf = (line: Line): string =>
    remember(keys, line, () =>
      line.pieces.map(({ text }) => text.replace(PAGE_NUMBER, NUMBERED).replace(TIME_PRINTED, "")).join(" "),
    );
  const edges = {
    top: sheets.map((lines) => nearEdge(lines, "top")),
    bottom: sheets.map((lines) => nearEdge(lines, "bottom")),
  };

  function isSame(a: Line, b: Line): boolean {
    if (!isLevel(a, b)) return false;
    const [one, other] = [keyOf(a), keyOf(b)];
    return one === other || (a.area.sheet.scan !== undefined && distance(one, other) <= one.length * MAX_MISREAD);
  }

  function runningOn(n: number, edge: Edge): Line[] {
    const [lines, near] = [sheets[n] as Line[], edges[edge][n] as Line[]];
    const isOn = (line: Line, ...steps: number[]): boolean =>
      steps.some((step) => edges[edge][n + step]?.some((other) => isSame(line, other)));
    // Words that also stand among the records, such as "Granted", are at the edge by chance.
    const isInBody = (line: Line): boolean =>
      [n - 1, n, n + 1].some((at) =>
        sheets[at]?.some(
          (other) =>
            other.pieces[0]?.text === line.pieces[0]?.text &&
            !isLevel(line, other) &&
            !edges[edge][at]?.includes(other) &&
            textOf(other) === textOf(line),
        ),
      );
    const repeats = (line: Line): boolean =>
      countOf(NEARBY, (step) => isOn(line, step)) >= (sheets.length > FEW_SHEETS ? 2 : 1) && !isInBody(line);
    const other = near.findIndex((line) => !repeats(line) && !isPageNumber(line, keyOf(line), edge));
    const block = other < 0 ? near : near.slice(0, other);
    const inward = edge === "top" ? lines : lines.toReversed();
    const running = block.slice(
      0,
      block.findLastIndex((line, at) => isSetApart(line, inward[at + 1]) || keyOf(line) === NUMBERED) + 1,
    );
    if (edge === "bottom") return running;
    const replacesAnother = (line: Line): boolean =>
      n > 1 && edges.top[n - 1]?.some((above) => isLevel(line, above) && above.size === line.size) === true;
    const isForRest = (line: Line): boolean => isOn(line, sheets.length - 1 - n, sheets.length - 2 - n) && n <= 2;
    const isNews = (line: Line): boolean => {
      if (n === 0) return keyOf(line) !== NUMBERED;
      return !isOn(line, -1, -2) && !keyOf(line).includes(NUMBERED) && (replacesAnother(line) || !isForRest(line));
    };
    // The last group of lines may name a table's columns.
    const lastGroup = running.findLastIndex((line, at) => at > 0 && isSetApart(running[at - 1] as Line, line));
    for (const [at, line] of running.entries())
      line.isFurniture = n === 0 && (at < lastGroup || keyOf(line).includes(NUMBERED));
    return running.filter((line) => !isNews(line));
  }

  return sheets.map((lines, n) => {
    const running = new Set([...runningOn(n, "top"), ...runningOn(n, "bottom")]);
    return lines.filter((line) => !running.has(line));
  });
}

/** From the edge inward. */
function nearEdge(lines: Line[], edge: Edge): Line[] {
  const { height } = (lines[0] as Line).area.sheet;
  if (edge === "top") return lines.slice(0, MAX_LINES).filter(({ bottom }) => bottom < height * ZONE.top);
  return lines
    .slice(-MAX_LINES)
    .filter(({ top }) => top > height * (1 - ZONE.bottom))
    .reverse();
}

function isLevel(a: Line, b: Line): boolean {
  return Math.abs(a.top - b.top) < a.size * (a.area.sheet.scan ? MAX_DRIFT.scanned : MAX_DRIFT.printed);
}

/** With no other sheet to compare it with, a bare figure is a page number only if it stands alone, away from the text's edge. */
function isPageNumber(line: Line, key: string, edge: Edge): boolean {
  if (!key.includes(NUMBERED)) return false;
  if (/\b(page|página|seite)\b/i.test(textOf(line)))
    return line.pieces.some(({ text }) => /\d\W*$/.test(text) && /\b(page|página|seite)\b/i.test(text));
  return key === NUMBERED && edge === "bottom" && Math.abs(centreOf(line) / line.area.sheet.width - 0.5) < 0.05;
}

function centreOf({ pieces }: Line): number {
  return ((pieces[0]?.left ?? 0) + (pieces.at(-1)?.right ?? 0)) / 2;
}

function isSetApart(line: Line, next: Line | undefined): boolean {
  if (!next) return true;
  return (gapBetween(...((line.top < next.top ? [line, next] : [next, line]) as [Line, Line])) ?? 0) >= MIN_GAP;
}
