import { type Cells, type Entry, type Field, type FoundRecord, isNestedField } from "../../contract/teaching.ts";
import type { DataRecord, FieldValue } from "../../model/record.ts";
import type { Span } from "../../page/visible-text.ts";
import { fieldNames, fieldOf, itemsOf } from "../../wrapper/learning/lesson.ts";
import type { TaughtPage } from "./pages.ts";
import { type Placed, placeShown } from "./place-shown.ts";

export function recordOf(fields: Field[], cells: Cells): DataRecord {
  const entries = fields.flatMap((field) => {
    const items = (cells[field.id] ?? [])
      .map((entry) => (isNestedField(field) ? recordOf(field.fields ?? [], entry.cells ?? {}) : (entry.text ?? "")))
      .filter((item) => Object.keys(item).length);
    return items.length ? [[field.name, field.kind === "list" || field.kind === "table" ? items : items[0]]] : [];
  });
  return Object.fromEntries(entries);
}

/** The columns that would hold these records. `names` come first, whether or not any record has them. */
export function fieldsFor(records: DataRecord[], names: string[] = [], prefix = "f"): Field[] {
  return [...new Set([...names, ...fieldNames(records)])].map((name, n): Field => {
    const id = `${prefix}${n}`;
    const values = records.flatMap((record): FieldValue[] => (Object.hasOwn(record, name) ? [record[name] ?? ""] : []));
    const items = values.flatMap(itemsOf);
    const [isList, nested] = [values.some(Array.isArray), items.filter((item) => typeof item !== "string")];
    if (nested.length) return { id, name, kind: isList ? "table" : "group", fields: fieldsFor(nested, [], `${id}_`) };
    const isLink = items.length > 0 && items.every((item) => /^https?:\/\/\S+$/.test(String(item)));
    return { id, name, kind: isList ? "list" : isLink ? "link" : "text" };
  });
}

/** Records as rows of the table, with each value's place in the text that the person sees. */
export function rowsOf(fields: Field[], records: Placed[], { id, page, shown }: TaughtPage): FoundRecord[] {
  const placed = shown === page ? records : placeShown(records, shown);
  return placed.map(({ record, values, start, end }) => ({
    page: id,
    start,
    end,
    cells: cellsOf(fields, record, placeAmong(values)),
  }));
}

type Placer = (field: string, text: string) => Span | undefined;

export function cellsOf(fields: Field[], record: DataRecord, place: Placer = () => undefined): Cells {
  const entryOf = (field: Field, item: string | DataRecord): Entry =>
    typeof item === "string"
      ? { text: item, ...place(field.name, item) }
      : { cells: cellsOf(field.fields ?? [], item, place) };
  const present = fields.filter(({ name }) => fieldOf(record, name) !== undefined);
  return Object.fromEntries(
    present.map((field) => [field.id, itemsOf(record[field.name]).map((item) => entryOf(field, item))]),
  );
}

/** Gives out each value's place once, in order. A joined value is placed at its first part. */
function placeAmong(values: Placed["values"]): Placer {
  const left = values.filter(({ start, end }) => end > start);
  return (field, text) => {
    const at = left.findIndex((value) => value.field === field && text.startsWith(value.text));
    const [value] = at < 0 ? [] : left.splice(at, 1);
    return value && { start: value.start, end: value.end };
  };
}
