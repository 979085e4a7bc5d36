import { append } from "../lib/group-by.ts";
import type { DataRecord, FieldValue } from "../model/record.ts";
import type { Reading } from "../model/source/run.ts";
import { judgeColumn } from "./judge-column.ts";
import { DEFAULT_LOCALE, parseLocale } from "./locale.ts";
import { readValue } from "./read-value.ts";
import { typeValue } from "./type-value.ts";

/**
 * Gives each object of a record its numbers, dates and phones in standard form, under `typed`. The text stays. Each field
 * is judged by all that it holds in `records`, as a layer's is.
 */
export function recordTyper(records: DataRecord[], stated?: string): (record: DataRecord) => DataRecord {
  const locale = stated ?? DEFAULT_LOCALE;
  parseLocale(locale);
  const columns = new Map<string, string[]>();
  for (const record of records) gather(record, columns);
  const { timeZone: zone } = new Intl.DateTimeFormat().resolvedOptions();
  const around = { locale, isStated: Boolean(stated), zone, year: new Date().getFullYear() };
  const readings = new Map(
    [...columns].map(([name, texts]): [string, Reading] => {
      const field = judgeColumn(name, texts, around);
      return [name, { ...field, locale: field.locale ?? locale }];
    }),
  );

  function standardOf(name: string, text: string): string | undefined {
    const reading = readings.get(name);
    const meaning = reading && readValue(text, reading);
    // An ISO range, with no seconds where there are none.
    if (meaning)
      return [meaning.value, meaning.end ?? []]
        .flat()
        .join("/")
        .replace(/(\d\d:\d\d):00/g, "$1");
    const typed = reading?.type ? undefined : typeValue(text, locale);
    return typed?.type === "phone" ? typed.value : undefined;
  }

  function typeRecord(record: DataRecord): DataRecord {
    const typed = Object.entries(record).flatMap(([name, value]) => {
      const items = [value].flat();
      const texts = items.flatMap((item) => (typeof item === "string" && standardOf(name, item)) || []);
      // A list with a gap could not be lined up with its texts.
      return texts.length && texts.length === items.length ? [[name, Array.isArray(value) ? texts : texts[0]]] : [];
    });
    const own = Object.fromEntries(Object.entries(record).map(([name, value]) => [name, descend(value)]));
    return typed.length && !Object.hasOwn(record, "typed") ? { ...own, typed: Object.fromEntries(typed) } : own;
  }

  function descend(value: FieldValue): FieldValue {
    if (typeof value === "string") return value;
    return Array.isArray(value) ? (value.map(descend) as FieldValue) : typeRecord(value);
  }

  return typeRecord;
}

function gather(record: DataRecord, columns: Map<string, string[]>): void {
  for (const [name, value] of Object.entries(record)) {
    for (const item of [value].flat()) {
      if (typeof item === "string") append(columns, name, item);
      else gather(item, columns);
    }
  }
}
