import { groupBy } from "../../lib/group-by.ts";
import type { LayerColumn } from "../../model/layer/layer-columns.ts";
import type { Condition, LayerFilter } from "../../model/layer/layer-filter.ts";
import type { Cell } from "./sort-rows.ts";
import { foldText } from "./word-pattern.ts";

export interface AddedTest {
  column: LayerColumn;
  passes(cell: Cell): boolean;
}

/** Parts a filter into what the database can judge, and tests of the columns that are worked out from where a row is. */
export function splitFilter(filter: LayerFilter): { stored: LayerFilter; tests: AddedTest[] } {
  const { conditions = [] } = filter;
  const groups = groupBy(
    conditions.filter(({ column }) => column.added),
    ({ operator, column }) => `${operator} ${column.key}`,
  );
  return {
    stored: { ...filter, conditions: conditions.filter(({ column }) => !column.added) },
    tests: [...groups.values()].map((group) => ({ column: group[0].column, passes: testOf(group) })),
  };
}

/** As in SQL: several values for one column are alternatives, and a list is equal to any of its items. */
function testOf(group: [Condition, ...Condition[]]): AddedTest["passes"] {
  const values = group.map(({ value }) => value);
  const isAnyOf = (cell: Cell): boolean =>
    Array.isArray(cell) ? cell.some((item) => values.includes(item)) : values.includes(cell);
  const inRange =
    (test: (cell: number, value: number) => boolean) =>
    (cell: Cell): boolean =>
      typeof cell === "number" && values.every((value) => test(cell, Number(value)));
  const sought = values.map((value) => foldText(String(value)));
  return {
    "=": isAnyOf,
    "!=": (cell: Cell) => !isAnyOf(cell),
    "~": (cell: Cell) => cell !== null && sought.every((text) => foldText(String(cell)).includes(text)),
    "<": inRange((cell, value) => cell < value),
    "<=": inRange((cell, value) => cell <= value),
    ">": inRange((cell, value) => cell > value),
    ">=": inRange((cell, value) => cell >= value),
  }[group[0].operator];
}
