import { guessAddressColumns } from "../../ingest/kinds/table/address-columns.ts";
import { type DataRecord, textsOf } from "../../model/record.ts";

const SAMPLE_SIZE = 50;

/** The fields whose names and values look like the parts of an address. */
export function guessAddressFields(records: DataRecord[], country: string): string[] {
  const sample = records
    .slice(0, SAMPLE_SIZE)
    .map((record) => Object.entries(record).filter(([, value]) => textsOf(value).length === 1))
    .map((entries) => Object.fromEntries(entries.map(([name, value]) => [name, textsOf(value).join()])));
  return guessAddressColumns([...new Set(sample.flatMap(Object.keys))], sample, country)?.columns ?? [];
}
