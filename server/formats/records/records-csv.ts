import type { DataRecord, PageRecords } from "../../model/record.ts";
import { csvLine } from "../csv-line.ts";
import { type FieldShape, flatFields, itemsAt } from "./record-shape.ts";

/** One row for each record. A list of texts is joined by "; ", and a list of objects is written as JSON. */
export function writeRecordsCsv(pages: PageRecords[], shape: FieldShape[]): string {
  const columns = flatFields(shape);
  const names = columns.map(({ path }) => path.join("."));
  let source = "page";
  while (names.includes(source)) source = `src_${source}`;
  const rows = pages.flatMap(({ page, records }) =>
    records.map((record) => [page, ...columns.map(({ path }) => cellOf(itemsAt(record, path)))]),
  );
  return [[source, ...names], ...rows].map(csvLine).join("");
}

function cellOf(items: (string | DataRecord)[]): string {
  return items.every((item) => typeof item === "string") ? items.join("; ") : JSON.stringify(items);
}
