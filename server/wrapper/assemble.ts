import { groupBy } from "../lib/group-by.ts";
import type { DataRecord, FieldValue } from "../model/record.ts";
import type { Span } from "../page/visible-text.ts";
import { tidy } from "../page/visible-text.ts";
import { lastAtMost } from "./collections.ts";
import { type Match, matchRule, nodesOf } from "./rules/match.ts";
import { type Scope, scopesAt } from "./rules/scope.ts";
import { spacedText } from "./rules/text-nodes.ts";
import { inDocumentOrder } from "./rules/xpath-steps.ts";
import { type Boundary, type FieldPattern, isNested, type ObjectPattern, type ValuePattern } from "./wrapper.ts";

/** An object, with the place in the page's visible text of itself and of each value. */
export interface FoundObject extends Span {
  record: DataRecord;
  parts: Map<string, Part[]>;
}

export type Part = Match | FoundObject;
export type Group = Omit<FoundObject, "record">;

/**
 * Assembles objects from the bottom up: values are matched, gathered into the innermost object whose boundary holds
 * them, and those objects into the next. A value never crosses a boundary, so a missing one shifts nothing.
 */
export function findObjects(pattern: ObjectPattern, within: Scope): FoundObject[] {
  const { each, fields, minFields } = pattern;
  const own = fields.filter((field) => !isInherited(field));
  const groups =
    each?.extent === "sequence"
      ? sequencesIn(own, within)
      : (each ? scopesOf(each, within) : [within]).map((scope) => gather(own, scope));
  const kept = keepObjects(groups, minFields);
  for (const field of fields.filter(isInherited)) inherit(field, kept, within);
  return kept.map(({ start, end, parts }) => ({ start, end, parts, record: recordOf(fields, parts) }));
}

export function scopesOf({ extent, rules, unless = [] }: Boundary, within: Scope): Scope[] {
  const nodes = inDocumentOrder(rules.flatMap((rule) => nodesOf(rule, within)));
  return scopesAt(nodes, extent, within).filter((scope) => !unless.some((rule) => matchRule(rule, scope).length));
}

/** A field's matches in one object. */
export function matchField(field: ValuePattern, scope: Scope): Match[] {
  if (field.take) return allMatches(field, scope);
  for (const rule of field.rules) {
    const [first] = matchRule(rule, scope);
    if (first) return shown(field, [first], scope);
  }
  return [];
}

export function isFoundObject(part: Part): part is FoundObject {
  return "record" in part;
}

/** Where boundaries nest, as in layout tables or after an unclosed tag, a value belongs to the inner object. */
export function keepObjects<T extends Group>(groups: T[], minFields: number): T[] {
  const kept: T[] = [];
  for (const whole of groups.toReversed()) {
    const next = kept.at(-1);
    const group = next && next.start < whole.end ? partsBefore(next.start, whole) : whole;
    if (group.parts.size >= minFields) kept.push(group);
  }
  return kept.reverse();
}

function partsBefore<T extends Group>(end: number, group: T): T {
  const entries = [...group.parts].map(([name, parts]) => [name, parts.filter((part) => part.start < end)] as const);
  return { ...group, end, parts: new Map(entries.filter(([, parts]) => parts.length)) };
}

function isInherited(field: FieldPattern): field is ValuePattern {
  return !isNested(field) && field.from !== undefined;
}

export function gather(fields: FieldPattern[], scope: Scope): Group {
  const parts = new Map<string, Part[]>();
  for (const field of fields) {
    const found = isNested(field) ? findObjects(field, scope) : matchField(field, scope);
    if (found.length) parts.set(field.name, found);
  }
  return { start: scope.start, end: scope.end, parts };
}

function allMatches(field: ValuePattern, scope: Scope): Match[] {
  const matches = field.rules.flatMap((rule) => matchRule(rule, scope)).sort((a, b) => a.start - b.start);
  const keyOf = (match: Match): string => (field.take === "distinct" ? match.text : `${match.start} ${match.text}`);
  return shown(
    field,
    [...groupBy(matches, keyOf).values()].map((same) => same[0] as Match),
    scope,
  );
}

function shown({ spaced, closed, blanks }: ValuePattern, matches: Match[], { page }: Scope): Match[] {
  return matches
    .map((match) => ({ ...match, text: tidy(spaced && !match.hiddenIn ? spacedText(page, match) : match.text) }))
    .map((match) => (closed ? { ...match, text: closedUp(match.text) } : match))
    .filter((match) => !blanks?.includes(match.text));
}

export function closedUp(text: string): string {
  return text.replace(/(?<=[\p{L}\p{N}][-‐]) (?=[\p{L}\p{N}])/gu, "");
}

/** With no boundary to go by, an object ends where its opening field, or any single one, comes round again. */
function sequencesIn(fields: FieldPattern[], scope: Scope): Group[] {
  const stream = fields
    .flatMap((field) => {
      const parts: Part[] = isNested(field) ? findObjects(field, scope) : allMatches(field, scope);
      return parts.map((part) => ({ field, part }));
    })
    .sort((a, b) => a.part.start - b.part.start);
  const groups: Group[] = [];
  for (const { field, part } of stream) {
    const isRepeatable = isNested(field) ? field.each : field.take;
    let group = groups.at(-1);
    if (!group || (!isRepeatable && (field === stream[0]?.field || group.parts.has(field.name)))) {
      group = { start: part.start, end: part.end, parts: new Map() };
      groups.push(group);
    }
    group.parts.set(field.name, [...(group.parts.get(field.name) ?? []), part]);
    group.end = part.end;
  }
  return groups;
}

function inherit(field: ValuePattern, groups: Group[], within: Scope): void {
  const matches = field.from === "page" ? matchField(field, within) : allMatches(field, within);
  for (const group of groups) {
    const nearest = lastAtMost(matches, group.start, (match) => match.start);
    const inherited = field.from === "page" ? matches : matches.slice(nearest, nearest + 1);
    if (inherited.length) group.parts.set(field.name, inherited);
  }
}

export function recordOf(fields: FieldPattern[], parts: Map<string, Part[]>): DataRecord {
  const present = fields.filter((field) => parts.has(field.name));
  return Object.fromEntries(present.map((field) => [field.name, fieldValue(field, parts.get(field.name) ?? [])]));
}

function fieldValue(field: FieldPattern, parts: Part[]): FieldValue {
  if (isNested(field)) {
    const records = (parts as FoundObject[]).map((part) => part.record);
    return field.each ? records : (records[0] as DataRecord);
  }
  const texts = (parts as Match[]).map((part) => part.text);
  return field.take === "all" || field.take === "distinct" ? texts : texts.join(" ");
}
