import type { DataRecord } from "../model/record.ts";
import { localityAfter } from "./built-in-frames.ts";
import { flatten, type Instance, type Value, valuesIn } from "./instance.ts";
import { type CompiledOntology, type Field, flatMembers } from "./ontology.ts";
import type { Reading } from "./read-record.ts";

/** A town or a lot's number may stand between two properties of one list, but not what else is said of them. */
const BETWEEN_PROPERTIES = /^\.?(?:,? \(?[A-Z\d][\w.-]*\)?){0,5}(?:[,;]|[,;]? (?:and|&|AND)|\n)\s?(?:at )?$/;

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

/**
 * The address that the ontology says locates the record, with the town that the text gives for it. Where its sentence
 * names further properties, they are all given.
 */
export function locationOf(ontology: CompiledOntology, { instance, table }: Reading): string | undefined {
  const values = ontology.locators.map((field) => valuesIn(instance, field)).find(({ length }) => length) ?? [];
  const [first] = values;
  if (!first) return undefined;
  // What another field has taken, such as an applicant's name, is no town.
  const taken = ontology.items ? ontology.fields.flatMap((field) => valuesIn(instance, field)) : [];
  const withTown = ({ text, end }: Value): string => {
    const next = Math.min(table.text.length, ...taken.flatMap(({ start }) => (start >= end ? start : [])));
    return text + localityAfter(table.text.slice(0, next), end, ontology.locale);
  };
  const isInList = (value: Value, at: number): boolean =>
    at === 0 || BETWEEN_PROPERTIES.test(table.folded.slice(values[at - 1]?.end, value.start));
  const ends = values.findIndex((value, at) => !isInList(value, at));
  return values
    .slice(0, ends < 0 ? undefined : ends)
    .map(withTown)
    .join(" and ");
}
