import { maxBy } from "../../lib/collections.ts";
import { faultIn } from "../../lib/validate.ts";
import { foldText } from "../../store/layers/word-pattern.ts";
import { keyTextOf, type Side } from "./sides.ts";

const MAX_SAMPLED = 1000;
const MAX_COLUMNS_TRIED = 100;

/** The columns that are named, and for any that is not, the one whose different values the two sides share most of. */
export function sharedColumn(
  ours: Side,
  theirs: Side,
  named: { field?: string; theirField?: string },
): { field: string; theirField: string } {
  const choicesIn = (side: Side, name: string | undefined, path: string): string[] =>
    name === undefined ? side.columns.slice(0, MAX_COLUMNS_TRIED) : [columnIn(side, name, path)];
  const theirChoices = choicesIn(theirs, named.theirField, "theirField").map((theirField) => ({
    theirField,
    values: [...valuesIn(theirs, theirField)].slice(0, MAX_SAMPLED),
  }));
  const pairs = choicesIn(ours, named.field, "field").flatMap((field) => {
    const own = valuesIn(ours, field);
    return theirChoices.map(({ theirField, values }) => ({
      field,
      theirField,
      shared: values.filter((value) => own.has(value)).length,
    }));
  });
  const { field = "", theirField = "" } = maxBy(pairs, ({ shared }) => shared) ?? {};
  return { field, theirField };
}

export function columnIn({ name: side, columns }: Side, name: string, path: string): string {
  const column = columns.find((one) => one === name) ?? columns.find((one) => foldText(one) === foldText(name.trim()));
  if (column !== undefined) return column;
  throw faultIn(path, `${side} has no column "${name}" to use. It has: ${columns.join(", ")}.`);
}

function valuesIn({ rows }: Side, column: string): Set<string> {
  const values = new Set(
    rows.map((row) =>
      keyTextOf(row, column)
        .trim()
        .toLowerCase()
        .replace(/^0+(?=\d+$)/, ""),
    ),
  );
  values.delete("");
  return values;
}
