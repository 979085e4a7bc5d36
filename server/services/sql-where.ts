import { UsageError } from "../model/errors.ts";
import type { RowCondition } from "../model/source/link.ts";

export interface SqlColumn {
  name: string;
  /** What the service shows people. */
  label?: string;
  type: "text" | "number" | "date";
  /** The names of its coded values, by code. */
  names?: Record<string, string>;
}

/** Conditions in the SQL that ArcGIS and Socrata both take, joined to the clauses that a link came with. */
export function sqlWhere(
  clauses: (string | undefined)[],
  conditions: RowCondition[],
  columns: SqlColumn[],
  dateOf: (day: string) => string,
): string | undefined {
  const own = conditions.map((condition) => clauseOf(condition, columns, dateOf));
  const all = [...clauses, ...own].filter((clause) => clause !== undefined);
  return all.length > 1 ? all.map((clause) => `(${clause})`).join(" AND ") : all[0];
}

function clauseOf(
  { column, operator, value }: RowCondition,
  columns: SqlColumn[],
  dateOf: (day: string) => string,
): string {
  const isSame = (one: string | undefined, other: string): boolean => one?.toLowerCase() === other.toLowerCase();
  const found = columns.find(({ name }) => isSame(name, column)) ?? columns.find(({ label }) => isSame(label, column));
  if (!found)
    throw new UsageError(`There is no column "${column}". There are: ${columns.map(({ name }) => name).join(", ")}.`);
  const { name, type, names = {} } = found;
  if (!value) return `${name} IS ${operator === "=" ? "" : "NOT "}NULL`;
  if (operator === "~") return `UPPER(${name}) LIKE ${quoted(`%${value.toUpperCase()}%`)}`;
  const code = Object.keys(names).find((one) => isSame(names[one], value)) ?? value;
  if (type === "number" && !/^-?\d+(\.\d+)?$/.test(code))
    throw new UsageError(`${name} holds numbers, and "${value}" is none.`);
  if (type === "date" && !/^\d{4}-\d\d-\d\d$/.test(code))
    throw new UsageError(`${name} holds dates. Write one as 2027-03-31.`);
  const literal = type === "number" ? code : type === "date" ? dateOf(code) : quoted(code);
  // To SQL, a row with no value is neither equal nor unequal to anything.
  return operator === "!=" ? `${name} <> ${literal} OR ${name} IS NULL` : `${name} ${operator} ${literal}`;
}

export function quoted(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}
