import type { DataRecord } from "../../../model/record.ts";
import type { Page } from "../../../page/page.ts";

export interface Extracted {
  records: DataRecord[];
  /** A remark for the run's report. */
  note?: string;
  /** Why each rejected record is none. */
  rejected?: string[];
}

export interface Extractor {
  fields: string[];
  /** Fields in which an ontology has already looked for the record's address, so that any other there is not it. */
  searched?: string[];
  /** What it can read. A wrapper reads what it was taught on, and an ontology anything. */
  reads: "pages" | "documents" | "both";
  extract(page: Page): Extracted;
}
