import type { DataRecord, PageRecords } from "../../model/record.ts";
import { type FieldShape, shapeOf } from "./record-shape.ts";
import { writeRecordsCsv } from "./records-csv.ts";
import { writeRecordsSql } from "./records-sql.ts";
import { writeRecordsXml } from "./records-xml.ts";
import { writeRecordsXsd } from "./records-xsd.ts";

export type RecordFormat = "xml" | "xsd" | "jsonl" | "csv" | "sql";

const WRITERS: Record<RecordFormat, (pages: PageRecords[], shape: FieldShape[]) => string> = {
  xml: writeRecordsXml,
  xsd: (_, shape) => writeRecordsXsd(shape),
  jsonl: (pages) => pages.map((page) => `${JSON.stringify(page)}\n`).join(""),
  csv: writeRecordsCsv,
  sql: writeRecordsSql,
};

/** The fields of `examples` get columns too, so that one wrapper gives the same columns from any pages. */
export function writeRecords(format: RecordFormat, pages: PageRecords[], examples: DataRecord[] = []): string {
  return WRITERS[format](pages, shapeOf([...examples, ...pages.flatMap(({ records }) => records)]));
}
