import { tidy } from "../../page/visible-text.ts";
import { commonest, mean, spread, unique } from "../collections.ts";
import { cutsFor } from "../learning/cuts/cuts.ts";
import { cut } from "../rules/match.ts";
import { type Cell, type Column, textsIn } from "../structure/grid.ts";
import { spansOfKind } from "../structure/kinds.ts";
import type { Profile } from "./profile.ts";

/** A column, or some part of each of its cells. */
export interface Reading extends Column {
  isCut: boolean;
}

const AFTER_LABEL = String.raw`^[^\d:：\n]{1,30}[:：]\s*(?!/)([^]+)`;
const FIRST_LINE = String.raw`^(.+)\n`;
const LATER_LINES = String.raw`^.+\n([^]+)`;
const DELIMITERS = ["(?:[,;|·•]| [-–—] )", "(?:[|·•]| [-–—@] )"];
/** Ways in which two values come to share an element. */
const USUAL_CUTS = [
  FIRST_LINE,
  LATER_LINES,
  ...DELIMITERS.flatMap((mark) => [`^(.+?)${mark}`, String.raw`^.+?${mark}\s*(.+)`]),
];
const MAX_CUT_LENGTH = 400;
const MAX_CUTS_FROM_KNOWN = 8;
const MAX_SOUGHT_WORDS = 12;
const MAX_SOUGHT_CELLS = 8;

/** The ways in which a column might hold a field. */
export function readingsOf(column: Column, profile: Profile): Reading[] {
  const texts = textsIn(column);
  const whole = { ...column, isCut: !column.isWhole };
  if (mean(texts.map((text) => text.length)) > MAX_CUT_LENGTH) return [whole];
  const old = profile.pattern?.rules.flatMap(({ text }) => text ?? []) ?? [];
  const patterns = unique([...old, ...USUAL_CUTS, ...cutsAroundKnown(texts, profile)]);
  const labels = unique(texts.map((text) => /^[^\d:：\n]{1,30}[:：](?!\/)/.exec(text)?.[0]));
  const unlabelled = labels.length === 1 && labels[0] ? [{ ...cutBy(whole, AFTER_LABEL), label: labels[0] }] : [];
  const cuts = patterns
    .map((pattern) => ({ ...cutBy(whole, pattern), isCut: true }))
    .filter((part) => !breaksValues(part, whole, profile));
  return [...(unlabelled.length ? unlabelled : [whole]), ...cuts, ...byKind(whole, profile)].filter(({ cells }) =>
    cells.some((row) => row.length),
  );
}

/** The first and the second value of the field's kind among other words: "May 3, 6 PM", or "12 of 300 free". */
function byKind(whole: Reading, { kind, isList }: Profile): Reading[] {
  if (isList || !whole.isLeaf) return [];
  const found = whole.cells.map(([cell]) => (cell ? spansOfKind(cell.text, kind) : []));
  return [0, 1].map((n) => {
    const cells = whole.cells.map(([cell], row): Cell[] => {
      const { start = 0, end = 0 } = found[row]?.[n] ?? {};
      const text = cell?.text.slice(start, end);
      return cell && text && text !== cell.text ? [{ text, start: cell.start + start, end: cell.start + end }] : [];
    });
    // The words after a figure say what it counts.
    const units = whole.cells.flatMap(([cell], row) =>
      cell && cells[row]?.[0] ? (/^\D*/.exec(cell.text.slice(found[row]?.[n]?.end))?.[0].trim() ?? []) : [],
    );
    const unit = kind === "number" && /\p{L}{4}/u.test(commonest(units) ?? "") ? commonest(units) : undefined;
    return { ...whole, cells, isCut: unit === undefined, label: unit ?? whole.label };
  });
}

/** A cut at a comma would take the year from a date, or the thousands from a price. */
function breaksValues(part: Reading, whole: Reading, { kind }: Profile): boolean {
  return spread([...whole.cells.entries()], MAX_SOUGHT_CELLS).some(([row, [cell]]) => {
    const [own] = part.cells[row] ?? [];
    if (!cell || !own) return false;
    const edges = [own.start - cell.start, own.end - cell.start];
    return spansOfKind(cell.text, kind).some(({ start, end }) => edges.some((edge) => start < edge && edge < end));
  });
}

function cutBy(reading: Reading, pattern: string): Reading {
  const cutCell = (cell: Cell): Cell[] => cut(cell, pattern).slice(0, reading.isList ? undefined : 1);
  return { ...reading, cells: reading.cells.map((row) => row.flatMap(cutCell)) };
}

/** Where a cell holds a known value among other words, the patterns that would take it out. */
function cutsAroundKnown(texts: string[], profile: Profile): string[] {
  const cuts = spread(texts, MAX_SOUGHT_CELLS).flatMap((text) => {
    const found = profile.knows(text) ? undefined : knownStretch(text, profile);
    return found ? cutsFor(text, ...found) : [];
  });
  const patterns = cuts.sort((a, b) => a.cost - b.cost).flatMap(({ pattern }) => pattern ?? []);
  return unique(patterns).slice(0, MAX_CUTS_FROM_KNOWN);
}

/** The longest run of words that is a known value. */
function knownStretch(text: string, profile: Profile): [number, number] | undefined {
  const words = [...text.matchAll(/[(+\p{Sc}]*[\p{L}\p{N}](?:\S*[\p{L}\p{N}])?/gu)].slice(0, MAX_SOUGHT_WORDS * 2);
  for (let count = Math.min(words.length - 1, MAX_SOUGHT_WORDS); count > 0; count--) {
    for (const [n, last] of words.slice(count - 1).entries()) {
      const [from, to] = [words[n]?.index ?? 0, last.index + last[0].length];
      if (to - from > 2 && profile.knows(tidy(text.slice(from, to)))) return [from, to];
    }
  }
}
