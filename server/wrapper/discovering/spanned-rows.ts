import { type DataRecord, textsOf } from "../../model/record.ts";
import type { View } from "../../page/view.ts";
import { shareOf, unique } from "../collections.ts";
import { fieldNames } from "../learning/lesson.ts";
import { isRepeat } from "../view-offsets.ts";
import { nameOfTable } from "./inner-tables.ts";
import type { Row } from "./row.ts";

/** A field that fewer rows have than this is on one line of a record that takes several. */
const MIN_FILL_OF_A_COLUMN = 0.7;

/**
 * Rows that share a cell are records of their own where they only share an address or a ward, or each has an address.
 * Where the shared cells say both what and where, the rows are a table inside one record.
 */
export function nestSpannedRows(rows: Row[], view: View): Row[] {
  const repeatedIn = ({ hints }: Row): string[] =>
    hints.filter(({ start }) => isRepeat(view, { start, end: start + 1 })).map(({ field }) => field);
  const outer = view.repeats.size ? unique(rows.flatMap(repeatedIn)) : [];
  if (!outer.length) return rows;
  const inner = fieldNames(rows.map(({ record }) => record)).filter((name) => !outer.includes(name) && name !== "url");
  const isColumn = (name: string): boolean => shareOf(rows, ({ record }) => record[name]) >= MIN_FILL_OF_A_COLUMN;
  if (inner.some(isColumn) && (outer.length === 1 || (inner.includes("address") && isColumn("address")))) return rows;
  const groups: Row[][] = [];
  for (const row of rows) {
    if (groups.length && repeatedIn(row).length) groups.at(-1)?.push(row);
    else groups.push([row]);
  }
  const part = ({ record }: Row, isInner: boolean): DataRecord =>
    Object.fromEntries(Object.entries(record).filter(([name]) => inner.includes(name) === isInner));
  const name = nameOfTable(rows.flatMap((row) => textsOf(part(row, true))));
  return groups.map((group) => {
    const lines = group.map((row) => part(row, true)).filter((line) => Object.keys(line).length);
    const rest = inner.some(isColumn) ? lines.length && { [name]: lines } : Object.assign({}, ...lines.toReversed());
    return {
      page: view.page,
      record: { ...part(group[0] as Row, false), ...rest },
      hints: group.flatMap(({ hints }) => hints),
    };
  });
}
