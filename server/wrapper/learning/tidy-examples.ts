import { groupBy } from "../../lib/group-by.ts";
import { UsageError } from "../../model/errors.ts";
import { type DataRecord, type FieldValue, textsOf } from "../../model/record.ts";
import { tidy } from "../../page/visible-text.ts";
import { unique } from "../collections.ts";
import { MAX_RECORD_DEPTH } from "../wrapper.ts";
import { type ExamplePage, type Examples, fieldNames, fieldOf, itemsOf } from "./lesson.ts";

export const MAX_EXAMPLE_VALUES = 2000;

/** Examples as people write them, made regular: numbers become text, blanks go, and a field is a list in all or none. */
export function tidyExamples(examples: ExamplePage[]): Examples {
  const pages = [...groupBy(examples, ({ page }) => page).entries()].map(([page, same]) => ({
    page,
    records: same.flatMap(({ records }) => tidyRecords(records)),
    hints: same.flatMap(({ hints = [] }) => hints),
    not: same.flatMap(({ not = [] }) => tidyRecords(not)),
  }));
  const records = pages.flatMap((page) => page.records);
  if (!records.length)
    throw new UsageError("There are no examples. Give two or three records, each with some values from the page.");
  if (textsOf(records).length > MAX_EXAMPLE_VALUES) {
    throw new UsageError(
      `The examples hold more than ${MAX_EXAMPLE_VALUES} values, which is the limit. A few records are enough.`,
    );
  }
  alignLists(records);
  return pages;
}

export function tidyRecords(records: DataRecord[]): DataRecord[] {
  return records.map((record) => tidyRecord(record, 1)).filter((record) => record !== undefined);
}

function tidyRecord(record: object, depth: number): DataRecord | undefined {
  if (depth > MAX_RECORD_DEPTH)
    throw new UsageError(`An example is nested more than ${MAX_RECORD_DEPTH} deep, which is the limit.`);
  const entries = Object.entries(record).flatMap(([name, value]) => {
    if (!name.trim()) throw new UsageError("An example has a field with no name. Name it.");
    const items = [value].flat(MAX_RECORD_DEPTH).flatMap((item) => tidyItem(item, depth) ?? []);
    return items.length ? [[name.trim(), Array.isArray(value) ? items : items[0]]] : [];
  });
  return entries.length ? Object.fromEntries(entries) : undefined;
}

function tidyItem(item: unknown, depth: number): string | DataRecord | undefined {
  if (item === null || item === undefined) return undefined;
  return typeof item === "object" ? tidyRecord(item, depth + 1) : tidy(String(item)) || undefined;
}

function alignLists(records: DataRecord[]): void {
  for (const name of fieldNames(records)) {
    const holders = records.filter((record) => fieldOf(record, name) !== undefined);
    const items = holders.flatMap((record) => itemsOf(record[name]));
    if (unique(items.map((item) => typeof item)).length > 1) {
      throw new UsageError(
        `The field ${name} is text in one example and has fields of its own in another. Make them alike.`,
      );
    }
    if (holders.some((record) => Array.isArray(record[name]))) {
      for (const record of holders) record[name] = itemsOf(record[name]) as FieldValue;
    }
    alignLists(items.filter((item) => typeof item !== "string"));
  }
}
