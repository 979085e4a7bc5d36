import type { Field, FoundRecord, Lesson } from "../../contract/teaching.ts";
import type { DataRecord } from "../../model/record.ts";
import type { HighlightedRecord, Ontology } from "../../ontology/library.ts";
import { fieldsFor, rowsOf } from "./cells.ts";
import type { TaughtPage } from "./pages.ts";

export function ontologyLesson(
  ontology: Ontology,
  pages: TaughtPage[],
  records: DataRecord[] = pages.flatMap(({ page }) => ontology.extract(page).records),
): Lesson {
  const fields = fieldsFor(records, ontology.fields).filter(({ name }) => ontology.fields.includes(name));
  return { pages: pages.map(({ id }) => id), fields, examples: [], ontology: ontology.name };
}

export function ontologyRows(highlighted: HighlightedRecord[], fields: Field[], taught: TaughtPage): FoundRecord[] {
  const placed = highlighted.map(({ values, ...rest }) => ({
    ...rest,
    values: values.map((value) => ({ ...value, field: value.field.split(".").at(-1) ?? "" })),
  }));
  return rowsOf(fields, placed, taught);
}
