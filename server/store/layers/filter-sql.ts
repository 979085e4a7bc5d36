import { groupBy } from "../../lib/group-by.ts";
import type { Layer } from "../../model/layer/layer.ts";
import type { ColumnType } from "../../model/layer/layer-columns.ts";
import type { Condition, Selection } from "../../model/layer/layer-filter.ts";
import { areaConditions } from "./area-sql.ts";
import { columnSql, fieldSql } from "./column-sql.ts";
import { anyOf, type Bind } from "./condition-sql.ts";
import { wordPattern } from "./word-pattern.ts";

const SQL_TYPES: Record<ColumnType, string> = {
  text: "text",
  number: "float8",
  date: "date",
  datetime: "timestamp",
  timestamp: "timestamptz",
};
// The rest of a JSON string that is a value: a key would have a colon after it.
const IN_A_VALUE = String.raw`(?:[^"\\]|\\.)*"[],}]`;

/** The filter as a condition on a row `f` of `run_features`. It is `true` where nothing is filtered out. */
export function filterSql({ layer, filter }: Selection): { condition: string; params: unknown[] } {
  const { words = [], conditions = [], pinned } = filter;
  const params: unknown[] = [];
  const bind: Bind = (value) => `$${params.push(value)}`;
  const parts = [
    pinned !== undefined && `f.geom is ${pinned ? "not null" : "null"}`,
    ...areaConditions({ layer, filter }, bind),
    ...meetsAll(conditions, layer, bind),
    ...words.map((word) => mentions(word, bind)),
  ];
  return { condition: parts.filter(Boolean).join(" and ") || "true", params };
}

/** Several values for one column are alternatives. */
export function meetsAll(conditions: Condition[], layer: Layer, bind: Bind): string[] {
  const groups = groupBy(conditions, ({ operator, column }) => `${operator} ${column.key}`);
  return [...groups.values()].flatMap((group) => {
    const [{ operator, column }] = group;
    const own = columnSql(column, layer);
    if (operator === "=") return isAnyOf(group, own, bind);
    if (operator === "!=") return `${isAnyOf(group, own, bind)} is not true`;
    return group.map(({ value }) =>
      operator === "~"
        ? `${own}::text ~ ${bind(wordPattern(String(value)))}`
        : `${own} ${operator} ${bind(String(value))}::text::${SQL_TYPES[column.type]}`,
    );
  });
}

function isAnyOf(group: [Condition, ...Condition[]], own: string, bind: Bind): string {
  const { field, type, reads } = group[0].column;
  const values = `${bind(group.flatMap(({ value }) => (value === null ? [] : [String(value)])))}::text[]`;
  const isWritten = field !== undefined && !reads;
  // `?|` takes a text that is equal, or a list that has an equal item.
  const equal = isWritten ? `${fieldSql(field)}::jsonb ?| ${values}` : `${own} = any(${values}::${SQL_TYPES[type]}[])`;
  const lacking = isWritten ? `coalesce(${own}, '') in ('', '[]')` : `${own} is null`;
  return anyOf(group.some(({ value }) => value === null) ? [equal, lacking] : [equal]);
}

function mentions(word: string, bind: Bind): string {
  const pattern = wordPattern(JSON.stringify(word).slice(1, -1));
  return anyOf([
    `f.record::text ~ ${bind(pattern + IN_A_VALUE)}`,
    `f.geom is not null and f.geocoding::text ~ ${bind(`"address":"[^"]*${pattern}`)}`,
  ]);
}
