import type { DataRecord } from "../model/record.ts";
import type { DocumentPage } from "./document-page.ts";
import { placeRecord } from "./place-record.ts";

/** A record that OCR read says so under `readFrom`, and lists under `doubtful` the numbers that it may have misread. */
export function markScanned(page: DocumentPage, record: DataRecord): DataRecord {
  if (!page.isScanned) return record;
  const { scanned, doubtful } = placeRecord(page, record);
  const numbers = [...new Set(doubtful.map(({ text }) => text).filter((text) => /\d/.test(text)))];
  return scanned ? { ...record, readFrom: "scan", ...(numbers.length && { doubtful: numbers }) } : record;
}
