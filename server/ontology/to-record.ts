import type { DataRecord } from "../model/record.ts";
import { localityAfter } from "./built-in-frames.ts";
import { flatten, type Instance, valuesIn } from "./instance.ts";
import { type CompiledOntology, type Field, flatMembers } from "./ontology.ts";
import type { Reading } from "./read-record.ts";

/** Values as written. Each object keeps what was inferred, and its typed values if wanted, under keys of their own. */
export function toRecord(instance: Instance, withTyped: boolean): DataRecord {
  const { values, inferred, children } = flatten(instance);
  const record: DataRecord = {};
  const typed: DataRecord = {};
  for (const member of flatMembers(instance.of)) {
    if (member.kind === "field") {
      const own = values.get(member) ?? [];
      put(
        record,
        member,
        own.map(({ text }) => text),
      );
      put(
        typed,
        member,
        own.flatMap((value) => (value.typed ? [String(value.typed.value)] : [])),
      );
    } else {
      const list = children.filter(({ of }) => of === member).map((child) => toRecord(child, withTyped));
      if (list.length) record[member.key] = list;
    }
  }
  if (withTyped && Object.keys(typed).length) record.typed = typed;
  if (inferred.size) record.inferred = Object.fromEntries([...inferred].map(([{ key }, text]) => [key, text]));
  return record;
}

function put(record: DataRecord, { key, max }: Field, texts: string[]): void {
  if (texts[0] !== undefined) record[key] = max === 1 ? texts[0] : texts;
}

/** The address that the ontology says locates the record, with the town that the text gives for it. */
export function locationOf(ontology: CompiledOntology, { instance, table }: Reading): string | undefined {
  const [value] = ontology.locators.flatMap((field) => valuesIn(instance, field));
  if (!value) return undefined;
  // What another field has taken, such as an applicant's name, is no town.
  const others = ontology.items ? ontology.fields.flatMap((field) => valuesIn(instance, field)) : [];
  const next = Math.min(table.text.length, ...others.flatMap(({ start }) => (start >= value.end ? start : [])));
  return value.text + localityAfter(table.text.slice(0, next), value.end, ontology.locale);
}
