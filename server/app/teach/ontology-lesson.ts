import type { Field, FoundRecord, Lesson } from "../../contract/teaching.ts";
import type { Ontology } from "../../ontology/library.ts";
import { fieldsFor, rowsOf } from "./cells.ts";
import type { TaughtPage } from "./pages.ts";

export function ontologyLesson(ontology: Ontology, pages: TaughtPage[]): Lesson {
  const records = pages.flatMap(({ page }) => ontology.extract(page).records);
  const fields = fieldsFor(records, ontology.fields).filter(({ name }) => ontology.fields.includes(name));
  return { pages: pages.map(({ id }) => id), fields, examples: [], ontology: ontology.name };
}

export function ontologyRows(ontology: Ontology, fields: Field[], taught: TaughtPage): FoundRecord[] {
  const placed = ontology.highlight(taught.page).map(({ values, ...rest }) => ({
    ...rest,
    values: values.map((value) => ({ ...value, field: value.field.split(".").at(-1) ?? "" })),
  }));
  return rowsOf(fields, placed, taught);
}
