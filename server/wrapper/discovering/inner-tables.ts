import { type Element, isTag } from "domhandler";
import { groupBy } from "../../lib/group-by.ts";
import { freeName, nameFrom } from "../../model/layer/field-names.ts";
import type { DataRecord } from "../../model/record.ts";
import { elementsIn } from "../../page/dom.ts";
import { type Span, tidy } from "../../page/visible-text.ts";
import { perText, shareOf, spread, unique } from "../collections.ts";
import type { Hint } from "../learning/lesson.ts";
import type { Scope } from "../rules/scope.ts";
import { type Cell, cellAt } from "../structure/grid.ts";
import { isTelling, kindAmong } from "../structure/kinds.ts";

/** A table inside a record, each of whose rows is a nested record. */
export interface InnerTable extends Span {
  name: string;
  rows: DataRecord[];
  hints: Hint[];
}

interface Drawn extends Span {
  header?: string[];
  rows: Cell[][];
}

const LOCALES = ["en", "de", "fr", "es", "pt", "it", "nl"];
const daysIn = perText((locale) => {
  const format = new Intl.DateTimeFormat(locale, { weekday: "long" });
  return Array.from({ length: 7 }, (_, day) => format.format(new Date(2000, 0, day + 1)).toLowerCase());
});
/** A table is one of hours if this share of all its cells are days. */
const MIN_SHARE_OF_DAYS = 0.25;
/** A column of days may also have "Holidays". */
const MIN_SHARE_IN_DAY_COLUMN = 0.6;
const MAX_SAMPLED = 40;

/** For each record, its table, if the records have one that is more than a list of captions and values. */
export function innerTablesOf(scopes: Scope[]): (InnerTable | undefined)[] {
  const drawn = scopes.map((scope) => tablesIn(scope).find(isTabular));
  const all = drawn.flatMap((table) => table?.rows ?? []);
  if (!drawn.some((table) => table && table.rows.length > 1)) return [];
  const header = drawn.find((table) => table?.header)?.header;
  const columns = (all[0] ?? []).map((_, n) => all.map((row) => row[n]?.text ?? ""));
  const names: string[] = [];
  for (const [n, texts] of columns.entries()) {
    const name =
      nameFrom(header?.[n] ?? "") ??
      (shareOf(spread(texts, MAX_SAMPLED), isDay) >= MIN_SHARE_IN_DAY_COLUMN ? "day" : kindAmong(texts));
    names.push(freeName(name, (taken) => names.includes(taken)));
  }
  const name = nameOfTable(columns.flat());
  return drawn.map((table) => {
    if (!table) return undefined;
    const rows = table.rows.map((row) =>
      row.flatMap((cell, n) => (cell.text && names[n] ? [{ ...cell, field: names[n] }] : [])),
    );
    return {
      ...table,
      name,
      rows: rows.map((row) => Object.fromEntries(row.map(({ field, text }) => [field, tidy(text)]))),
      hints: rows.flat().map(({ field, start }) => ({ field, start })),
    };
  });
}

export function nameOfTable(texts: string[]): string {
  return shareOf(spread(texts, MAX_SAMPLED), isDay) >= MIN_SHARE_OF_DAYS ? "hours" : "rows";
}

function tablesIn({ root, page, start, end }: Scope): Drawn[] {
  const rows = elementsIn(root).filter(({ name }) => name === "tr");
  const tableOf = ({ parent }: Element): unknown =>
    parent && isTag(parent) && parent.name !== "table" ? parent.parent : parent;
  return [...groupBy(rows, tableOf).values()].flatMap((same) => {
    const hasHeader = same[0].children.filter(isTag).every(({ name }) => name === "th");
    const cells = same.map((row) => row.children.filter(isTag).map((cell) => cellAt(page, cell)));
    const span = { start: cellAt(page, same[0]).start, end: cellAt(page, same.at(-1) as Element).end };
    const header = hasHeader ? cells.shift()?.map(({ text }) => text) : undefined;
    // A table that is the whole record lays it out.
    return span.start > start + 1 || span.end < end ? [{ ...span, header, rows: cells }] : [];
  });
}

function isTabular({ header, rows }: Drawn): boolean {
  const widths = unique(rows.map(({ length }) => length));
  if (widths.length !== 1 || widths[0] === 1) return false;
  const firsts = rows.map(([first]) => first?.text ?? "");
  const isSeries =
    rows.length > 1 && unique(firsts.map((text) => kindAmong([text]))).length === 1 && isTelling(kindAmong(firsts));
  return (
    shareOf(firsts, isDay) >= MIN_SHARE_IN_DAY_COLUMN || isSeries || (header?.length === widths[0] && rows.length > 1)
  );
}

/** "Mon", "Monday:" or "Mon–Fri". */
function isDay(text: string): boolean {
  const word = /^\p{L}{2,}/u.exec(text)?.[0].toLowerCase();
  return word !== undefined && LOCALES.flatMap(daysIn).some((day) => day.startsWith(word) || `${day}s` === word);
}
