import { flatMap } from "../lib/collections.ts";
import type { TypedValue } from "../values/value.ts";
import type { ValueType } from "./language/syntax.ts";
import type { Span } from "./spans.ts";

/** What is generated from an ontology's files: the matching rules, and the description of one record. */
export interface CompiledOntology {
  name: string;
  /** BCP 47. It says how dates, numbers and phones are written. */
  locale: string;
  record: Group;
  /** Every lexical object set in a record, at any depth. */
  fields: Field[];
  derivations: DerivationRule[];
  /** The fields that locate a record, best first. */
  locators: Field[];
  /** Set where records may be the items of a list, such as an agenda, whose heading gives the `taken` fields for all. */
  items?: { heading: Frame; taken: Field[] };
}

/** A data frame: how the constants and keywords of one object set are recognised. */
export interface Frame {
  name: string;
  parent?: Frame;
  /** Set in a built-in frame. */
  find?: (text: string, locale: string) => Found[];
  rules: Rule[];
  keywords?: RegExp;
  ignored?: RegExp;
  /** Matches the whole of what may stand between the items of a list. */
  joiner?: RegExp;
  conversions: Substitution[];
  maxLength?: number;
  type?: ValueType;
  withinSentences?: number;
  shared: boolean;
}

export interface Found extends Span {
  typed?: TypedValue;
}

export interface Rule {
  /** Another frame's constants, or a pattern whose match ends with the constant. */
  extract: Frame | RegExp;
  context?: RegExp;
  /** Sticky tests at the constant's two ends, where they are not part of `extract`. */
  precededBy?: RegExp;
  followedBy?: RegExp;
  substitutions: Substitution[];
  priority: number;
  /** Whether the rule looks at the constant's surroundings, so that no keyword is needed. */
  selfEvident: boolean;
  takesOne: boolean;
}

export interface Substitution {
  pattern: RegExp;
  by: string;
}

interface Part {
  /** The key in a record. */
  key: string;
  min: number;
  max: number;
}

/** A lexical object set. */
export interface Field extends Part {
  kind: "field";
  frame: Frame;
}

/** A non-lexical object set, with what depends on it. */
export interface Group extends Part {
  kind: "group";
  frame: Frame;
  members: Member[];
}

/** An n-ary relationship set. Each `leaf` in the text falls under the latest constant of each of the `heads`. */
export interface Nest extends Part {
  kind: "nest";
  name: string;
  heads: Field[];
  leaf: Field;
  members: Field[];
}

export type Member = Field | Group | Nest;

export interface DerivationRule {
  target: Field;
  conditions: { field: Field; is: Field | RegExp }[];
  how:
    | { kind: "same"; source: Field }
    | { kind: "date"; direction: "before" | "after"; source: Field }
    | { kind: "years"; source: Field; until: Field }
    | { kind: "text"; parts: (string | { field: Field; pattern?: RegExp })[] };
}

export function fieldsOf(member: Member): Field[] {
  return member.kind === "field" ? [member] : flatMap(member.members, fieldsOf);
}

export function nameOf(member: Member): string {
  return member.kind === "nest" ? member.name : member.frame.name;
}

/** A group that occurs at most once has no place of its own in a record: its members count as its owner's. */
export function isInline(member: Member): member is Group {
  return member.kind === "group" && member.max === 1;
}

/** The fields and lists that make up one object of a record, or one table. */
export function flatMembers(owner: Group | Nest): Member[] {
  return owner.members.flatMap((member) => (isInline(member) ? flatMembers(member) : [member]));
}
