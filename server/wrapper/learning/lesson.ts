import { groupBy } from "../../lib/group-by.ts";
import { type DataRecord, type FieldValue, textsOf } from "../../model/record.ts";
import type { Page } from "../../page/page.ts";
import { unique } from "../collections.ts";
import type { Match } from "../rules/match.ts";
import type { Scope } from "../rules/scope.ts";
import type { Rule } from "../wrapper.ts";
import { fold, sameText } from "./similarity.ts";

export type RuleKind = "regex" | "path";

export interface ExamplePage {
  page: Page;
  /** Some of the page's records. The rest are unlabelled, not wrong. None at all says that the page has none. */
  records: DataRecord[];
  /** Things that look like records and are not. Each needs only enough fields to tell which is meant. */
  not?: DataRecord[];
  /** Says which is meant of a value that stands in several places. */
  hints?: Hint[];
}

export type Examples = Required<ExamplePage>[];

/** What was taught about one page or, for a nested list, about one record. */
export interface Lesson {
  within: Scope;
  records: DataRecord[];
  not: DataRecord[];
}

/** Where someone clicked on a value, for a value that stands in more than one place. */
export interface Hint {
  /** The value's own field: `day`, in a nested `hours`. */
  field: string;
  /** An offset into the page's visible text, at the start of the value or inside it. */
  start: number;
}

export interface Settings {
  kinds: RuleKind[];
  hints: Map<Page, Hint[]>;
  /** A nested list is taught whole, where a page has records that were not shown. */
  isComplete: boolean;
  expectsList?: boolean;
  /** Told, for the rules of each field, of others that fit the examples about as well. */
  onRivals?: (rules: Rule[], rivals: Rivals) => void;
}

export interface Rivals {
  rules(): Rule[];
  /** How like the examples some values are: 1 is just like them, and under 0 is wrong. */
  fitOf(matches: Match[], scope: Scope): number;
}

/** A rule, and how much it is distrusted before any data is seen. A cost of 1 is worth one wrong value. */
export interface Priced {
  rule: Rule;
  cost: number;
}

/** Why some way of reading the examples does not work. */
export class Unlearnable extends Error {}

export function fieldNames(records: DataRecord[]): string[] {
  return unique(records.flatMap(Object.keys));
}

export function fieldOf(record: DataRecord, name: string): FieldValue | undefined {
  return Object.hasOwn(record, name) ? record[name] : undefined;
}

export function itemsOf(value: FieldValue | undefined): (string | DataRecord)[] {
  return value === undefined ? [] : Array.isArray(value) ? value : [value];
}

export function everyText(examples: Examples, name: string, test: (page: Page, text: string) => unknown): boolean {
  return examples.every(({ page, records }) =>
    records.every((record) => textsOf(fieldOf(record, name)).every((text) => test(page, text))),
  );
}

export function sameValue(a: FieldValue | undefined, b: FieldValue | undefined): boolean {
  if (typeof a !== "object" || typeof b !== "object")
    return typeof a === "string" && typeof b === "string" && sameText(a, b);
  const [left, right] = [a as DataRecord, b as DataRecord];
  return fieldNames([left, right]).every((name) => sameValue(fieldOf(left, name), fieldOf(right, name)));
}

/** A "not this one" example need give only enough fields to tell which is meant. */
export function isRejected(record: DataRecord, not: DataRecord[]): boolean {
  const folded = (value: FieldValue | undefined): string => fold(JSON.stringify(value ?? null));
  return not.some((wrong) => Object.keys(wrong).every((name) => folded(wrong[name]) === folded(fieldOf(record, name))));
}

/** The first few of each kind, so that neither crowds the other out. */
export function firstOfEachKind<T extends Priced>(options: T[], count: number): T[] {
  const kinds = groupBy(options, ({ rule }) => rule.path === undefined);
  const kept = new Set([...kinds.values()].flatMap((kind) => kind.slice(0, count)));
  return options.filter((option) => kept.has(option));
}

/** The cheapest copy of each rule, cheapest first. */
export function cheapest<T extends Priced>(options: T[]): T[] {
  const byRule = new Map<string, T>();
  for (const option of options.toSorted((a, b) => a.cost - b.cost)) {
    const key = JSON.stringify(option.rule);
    if (!byRule.has(key)) byRule.set(key, option);
  }
  return [...byRule.values()];
}
