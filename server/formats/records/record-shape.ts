import { groupBy } from "../../lib/group-by.ts";
import type { DataRecord, FieldValue } from "../../model/record.ts";

/** What one field is, across some records. */
export interface FieldShape {
  name: string;
  /** It is a list in some record. */
  isList: boolean;
  /** Those of its objects. A field of text has none. */
  fields: FieldShape[];
}

/** A field that is text or a list, and the way to it through any single objects. */
export interface FlatField extends FieldShape {
  path: string[];
}

/** The fields, in the order that they are first met. */
export function shapeOf(records: DataRecord[]): FieldShape[] {
  return [...groupBy(records.flatMap(Object.entries), ([name]) => name)].map(([name, entries]) => {
    const values: FieldValue[] = entries.map(([, value]) => value);
    const objects = values.flat().filter((item) => typeof item !== "string");
    return { name, isList: values.some(Array.isArray), fields: shapeOf(objects) };
  });
}

export function flatFields(shape: FieldShape[], above: string[] = []): FlatField[] {
  return shape.flatMap((field) => {
    const path = [...above, field.name];
    return field.fields.length && !field.isList ? flatFields(field.fields, path) : [{ ...field, path }];
  });
}

/** A field's values in a record: none, one, or the items of its list. */
export function itemsAt(record: DataRecord, path: string[]): (string | DataRecord)[] {
  return path.reduce<(string | DataRecord)[]>(
    (items, name) =>
      items.flatMap((item) =>
        typeof item !== "string" && Object.hasOwn(item, name) ? [item[name] as FieldValue].flat() : [],
      ),
    [record],
  );
}
