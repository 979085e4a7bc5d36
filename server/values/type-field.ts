import type { DataRecord } from "../model/record.ts";

/**
 * The text from which a field's typed value is read. An ontology may have put a plainer one under `typed`: only it
 * knows that a studio has 0 bedrooms, or that a list of one rent is a rent.
 */
export function textToType(record: DataRecord, field: string): string | undefined {
  const plainer = hasPlainerTexts(record) ? (record.typed as DataRecord)[field] : undefined;
  return [plainer, record[field]].find((text) => typeof text === "string");
}

/** If so, `typed` is no field of the record's own. */
export function hasPlainerTexts({ typed }: DataRecord): boolean {
  return typeof typed === "object" && !Array.isArray(typed);
}
