import { withTimeLimit } from "../lib/time-limit.ts";
import { assemble } from "./assemble/assemble.ts";
import { derive } from "./derive.ts";
import { type Instance, isEmpty } from "./instance.ts";
import { type CompiledOntology, type Field, type Member, nameOf } from "./ontology.ts";
import { DataRecordTable } from "./recognise.ts";
import type { Span } from "./spans.ts";

export interface Stretch extends Span {
  /** It is a table's heading, read before a cell to say what that is. */
  isCaption?: boolean;
}

/** What an ontology made of one record's text. */
export interface Reading {
  /** The stretches of the page's visible text that make up the record. */
  stretches: Stretch[];
  table: DataRecordTable;
  instance: Instance;
  /** Why this is no record, if it is not. */
  rejection?: string;
  /** Of an item: what was read above its list. The values that it takes from there have no place in its own text. */
  heading?: Reading;
}

export const MAX_RECORD_LENGTH = 200_000;
// A record of the greatest length takes under a second.
const TIME_LIMIT_MS = 5000;

export function readRecord(
  ontology: CompiledOntology,
  pageText: string,
  stretches: Stretch[] = [{ start: 0, end: pageText.length }],
  expected: Field[] = [],
): Reading {
  const written = stretches.map(({ start, end }) => pageText.slice(start, end)).join("\n");
  const isTooLong = written.length > MAX_RECORD_LENGTH;
  const text = isTooLong ? "" : written.normalize("NFC").replace(/\r\n?/g, "\n").trim();
  const table = new DataRecordTable(text, ontology.record.frame, ontology.locale);
  const instance = guarded(ontology, table, () => {
    const assembled = assemble(table, ontology.record, expected);
    derive(table, assembled, ontology.derivations);
    // Whether a page suits the ontology turns on these, and they too must run within the limit.
    table.keywords(ontology.record.frame);
    return withoutIncomplete(assembled);
  });
  return {
    stretches,
    table,
    instance,
    rejection: isTooLong ? `longer than ${MAX_RECORD_LENGTH} characters` : rejectionOf(instance),
  };
}

/** Stops a runaway pattern, and names its frame. */
export function guarded<T>(ontology: CompiledOntology, table: DataRecordTable, work: () => T): T {
  return withTimeLimit(
    TIME_LIMIT_MS,
    work,
    () =>
      `A pattern in the frame ${table.frameAtWork} of the ontology ${ontology.name} ran for over ${TIME_LIMIT_MS / 1000} s ` +
      "and was stopped. Look for a repeat inside a repeat, such as (\\w+\\s*)+.",
  );
}

/** A group that lacks a required value is left out. */
function withoutIncomplete(instance: Instance): Instance {
  return { ...instance, children: instance.children.map(withoutIncomplete).filter((child) => !rejectionOf(child)) };
}

function rejectionOf(instance: Instance): string | undefined {
  const missing = instance.of.members.find((member) => countOf(instance, member) < member.min);
  if (missing) return missing.min === 1 ? `no ${nameOf(missing)}` : `fewer than ${missing.min} of ${nameOf(missing)}`;
  return isEmpty(instance) ? "no values" : undefined;
}

function countOf({ values, children }: Instance, member: Member): number {
  return member.kind === "field"
    ? (values.get(member)?.length ?? 0)
    : children.filter(({ of }) => of === member).length;
}
