import type { DataRecord, FieldValue } from "../model/record.ts";
import type { Json } from "../page/embedded-json.ts";
import { Page } from "../page/page.ts";
import { tidy } from "../page/visible-text.ts";
import { compileJsonPath } from "./rules/json-path.ts";
import { cut } from "./rules/match.ts";
import type { JsonFieldPattern, JsonPattern } from "./wrapper.ts";

export function findJsonRecords({ path, fields, minFields }: JsonPattern, root: Json): DataRecord[] {
  const records = compileJsonPath(path)(root).map((object) => recordOf(fields, object));
  return records.filter((record) => Object.keys(record).length >= minFields);
}

/** A string, number or truth value as a page would show it. APIs often put tags and entities in strings. */
export function jsonText(value: Json): string {
  if (typeof value === "object") return "";
  const text = String(value);
  return tidy(/<\/\w+>|<br|&#?\w+;/.test(text) ? new Page("a JSON value", text).visible.text : text);
}

export function jsonFieldValue(field: JsonFieldPattern, object: Json): FieldValue | undefined {
  const { fields, text } = field;
  const found = field.paths.flatMap((path) => compileJsonPath(path)(object));
  // schema.org data gives a list of one without its brackets.
  const values = field.list ? found.flat() : found;
  if (fields) {
    const records = values.map((value) => recordOf(fields, value)).filter((record) => Object.keys(record).length);
    return field.list && records.length ? records : records[0];
  }
  const texts = values
    .map(jsonText)
    .map((whole) => (text === undefined ? whole : (cut({ text: whole, start: 0, end: 0 }, text)[0]?.text ?? "")))
    .filter(Boolean);
  if (!texts.length) return undefined;
  if (field.list) return texts;
  return field.separator === undefined ? texts[0] : texts.join(field.separator);
}

function recordOf(fields: JsonFieldPattern[], object: Json): DataRecord {
  return Object.fromEntries(
    fields.flatMap((field) => {
      const value = jsonFieldValue(field, object);
      return value === undefined ? [] : [[field.name, value]];
    }),
  );
}
