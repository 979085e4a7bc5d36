import { wordsOf } from "../fold.ts";
import { type Instance, newInstance, type Value, valuesIn } from "../instance.ts";
import type { Field, Group, Nest } from "../ontology.ts";
import type { Constant, DataRecordTable } from "../recognise.ts";
import { byPosition, type Span, startingIn, withoutOverlaps } from "../spans.ts";
import { typedValue } from "../typed.ts";
import { byMerit, type Claim, claimsIn } from "./claims.ts";
import { assembleNest } from "./nested-groups.ts";
import { passagesIn } from "./passages.ts";

/** One record's table, and which characters of its text have been given to a field. */
interface Assembly {
  table: DataRecordTable;
  taken: Uint8Array;
}

/**
 * Fills a record from its table. Members choose in the order declared, and what one takes is culled for the rest.
 * A field among `expected` that no keyword has filled takes the first constant that is still free.
 */
export function assemble(table: DataRecordTable, record: Group, expected: Field[] = []): Instance {
  const assembly = { table, taken: new Uint8Array(table.text.length) };
  const instance = assembleGroup(assembly, record, { start: 0, end: table.text.length });
  for (const field of expected.filter((one) => !valuesIn(instance, one).length)) {
    const first = table.constants(field.frame).find((constant) => isFree(assembly, field, constant));
    if (first) instance.values.set(field, [{ ...take(assembly, field, first), isUncued: true }]);
  }
  return instance;
}

function assembleGroup(assembly: Assembly, group: Group, scope: Span): Instance {
  const instance = newInstance(group, scope);
  const claims = claimsIn(assembly.table, group, scope);
  const passages = passagesIn(assembly.table, group, scope);
  for (const member of group.members) {
    if (member.kind === "field") {
      give(assembly, instance, member, (claims.get(member) ?? []).sort(byMerit));
      continue;
    }
    const children =
      member.kind === "group"
        ? functionalGroups(
            assembly,
            member,
            passages.filter((passage) => passage.group === member),
          )
        : nestedGroups(assembly, member, scope);
    instance.children = instance.children.concat(children);
  }
  // Where keywords found nothing, a required value is the first constant that is still free.
  for (const field of claims.keys()) {
    if (field.min === 0 || instance.values.has(field)) continue;
    give(assembly, instance, field, startingIn(assembly.table.constants(field.frame), scope));
  }
  return instance;
}

/** The singleton heuristic: the best free constant, or for a list every distinct one of the best priority. */
function give(assembly: Assembly, instance: Instance, field: Field, bestFirst: Constant[]): void {
  const free = bestFirst.filter((constant) => isFree(assembly, field, constant));
  const best = field.max === 1 ? free.slice(0, 1) : free.filter(({ priority }) => priority === free[0]?.priority);
  const distinct = new Map<string | number, Value>();
  for (const constant of withoutOverlaps(best).sort(byPosition)) {
    const value = take(assembly, field, constant);
    const identity = value.typed?.value ?? wordsOf(value.text).join(" ");
    if (!distinct.has(identity)) distinct.set(identity, value);
  }
  if (distinct.size) instance.values.set(field, [...distinct.values()].slice(0, field.max));
}

/** The functional-group heuristic: a group's values stand together, in a passage that its keyword opens. */
function functionalGroups(assembly: Assembly, group: Group, passages: Span[]): Instance[] {
  const scopes =
    group.max === 1
      ? fullestOf(assembly, group, passages)
      : passages.flatMap((passage) => cutAtRepeats(assembly, group, passage));
  return scopes.slice(0, group.max).map((scope) => assembleGroup(assembly, group, scope));
}

/** Values from two passages would describe neither, so one passage supplies them all. */
function fullestOf(assembly: Assembly, group: Group, passages: Span[]): Span[] {
  const counts = passages.map(
    (passage) => new Set(freeClaims(assembly, group, passage).map(({ field }) => field)).size,
  );
  const most = counts.reduce((a, b) => Math.max(a, b), 0);
  return passages.filter((_, at) => counts[at] === most).slice(0, 1);
}

/** A second value for a field that has only one must belong to the next object. */
function cutAtRepeats(assembly: Assembly, group: Group, passage: Span): Span[] {
  const starts = [passage.start];
  const seen = new Set<Field>();
  for (const { field, start } of withoutOverlaps(freeClaims(assembly, group, passage).sort(byMerit)).sort(byPosition)) {
    if (seen.has(field)) {
      starts.push(start);
      seen.clear();
    }
    if (field.max === 1) seen.add(field);
  }
  return starts.map((start, at) => ({ start, end: starts[at + 1] ?? passage.end }));
}

function nestedGroups(assembly: Assembly, nest: Nest, scope: Span): Instance[] {
  const rows = assembleNest(assembly.table, nest, scope, (leaf) => isFree(assembly, nest.leaf, leaf));
  return rows.map((row) => {
    const values = [...row.values].map(
      ([field, own]) => [field, own.map((value) => take(assembly, field, value))] as const,
    );
    return { ...row, values: new Map(values) };
  });
}

function freeClaims(assembly: Assembly, group: Group, scope: Span): Claim[] {
  return [...claimsIn(assembly.table, group, scope).values()]
    .flat()
    .filter((claim) => isFree(assembly, claim.field, claim));
}

function isFree({ taken }: Assembly, { frame }: Field, { start, end }: Span): boolean {
  return frame.shared || !taken.subarray(start, end).includes(1);
}

function take({ table, taken }: Assembly, { frame }: Field, constant: Value): Value {
  const { text, start, end } = constant;
  if (!frame.shared) taken.fill(1, start, end);
  return { text, start, end, typed: typedValue(table, frame, constant) };
}
