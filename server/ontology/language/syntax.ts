import { UsageError } from "../../model/errors.ts";

export interface Position {
  file: string;
  line: number;
  column: number;
}

/** A name or the inside of a pair of quotes, and where it was written. */
export interface Written {
  text: string;
  at: Position;
}

/** A regular expression in quotes, or the name of a pattern, a lexicon or a frame. */
export interface Piece extends Written {
  isName: boolean;
  caseSensitive: boolean;
}

/** Pieces that match one after another. */
export type Pattern = [Piece, ...Piece[]];

export interface Replacement {
  pattern: Pattern;
  by: string;
}

export interface RuleSyntax {
  extract: Pattern;
  context?: Pattern;
  precededBy?: Pattern;
  followedBy?: Pattern;
  /** Filters and substitutions, in the order written. */
  replacements: Replacement[];
  priority: number;
  takesOne: boolean;
}

export const VALUE_TYPES = ["number", "money", "date", "time", "phone"] as const;
export type ValueType = (typeof VALUE_TYPES)[number];

export interface FrameSyntax {
  name: Written;
  rules: RuleSyntax[];
  keywords: Piece[];
  ignored: Piece[];
  conversions: Replacement[];
  maxLength?: number;
  type?: ValueType;
  withinSentences?: number;
  joinedBy?: Pattern;
  shared?: boolean;
}

export interface LexiconSyntax {
  name: Written;
  file: Written;
  caseSensitive: boolean;
}

/** How often an object takes part in a relationship, within one record. */
export interface Participant {
  set: Written;
  min: number;
  max: number;
}

export interface RelationshipSyntax {
  participants: [Participant, Participant, ...Participant[]];
  /** From `as relatives (relationship, name)`. */
  fieldNames: Written[];
}

/** `Set is "pattern"`, or `Set is Other Set`. */
export interface Condition {
  set: Written;
  is: Piece;
}

/** Text in quotes, a set's value, or the part of a set's value that a pattern matches. */
export interface TextPart {
  literal?: string;
  set?: Written;
  pattern?: Piece;
}

export type Derivation =
  | { kind: "same"; source: Written }
  | { kind: "date"; direction: "before" | "after"; source: Written }
  | { kind: "years"; source: Written; until: Written }
  | { kind: "text"; parts: TextPart[] };

/** A `share` or an `infer` statement. */
export interface DerivationSyntax {
  target: Written;
  derivation: Derivation;
  conditions: Condition[];
}

/** What the statements of one file, or of a file and its imports, say. */
export interface OntologySyntax {
  imports: Written[];
  roots: Written[];
  relationships: RelationshipSyntax[];
  specialisations: { set: Written; parent: Written }[];
  frames: FrameSyntax[];
  lexicons: LexiconSyntax[];
  patterns: { name: Written; pattern: Pattern }[];
  derivations: DerivationSyntax[];
  /** The sets that `locate by` names, best first. */
  locators: Written[];
  /** `items under HEADING take SETS`. */
  items: { heading: Written; taken: Written[] }[];
}

export function emptySyntax(): OntologySyntax {
  return {
    imports: [],
    roots: [],
    relationships: [],
    specialisations: [],
    frames: [],
    lexicons: [],
    patterns: [],
    derivations: [],
    locators: [],
    items: [],
  };
}

export function faultAt({ file, line, column }: Position, message: string): UsageError {
  return new UsageError(`${file}, line ${line}, column ${column}: ${message}`);
}
