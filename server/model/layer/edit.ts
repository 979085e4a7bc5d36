import { z } from "zod";
import type { FieldValue } from "../record.ts";
import type { LayerField } from "../source/run.ts";

export const MAX_VALUE_LENGTH = 10_000;
const MAX_SPELLINGS = 500;
const MAX_CONDITIONS = 20;

const text = (length: number): z.ZodString =>
  z
    .string()
    .trim()
    .max(length)
    .refine((given) => !/\0|\p{Cs}/u.test(given), "must be plain text");
const name = text(500).min(1);
const value = text(MAX_VALUE_LENGTH);
const feature = z.string().regex(/^[\w-]{1,64}$/, "must be a feature's id");

/** What a person may do to a layer. */
export const editChange = z.discriminatedUnion("kind", [
  z.strictObject({
    kind: z.literal("value"),
    feature,
    field: name,
    value: value.describe("An empty one clears the field"),
  }),
  z.strictObject({
    kind: z.literal("merge"),
    field: name,
    spellings: z.array(value.min(1)).min(1).max(MAX_SPELLINGS),
    into: value.min(1),
  }),
  z.strictObject({ kind: z.literal("hide"), feature }),
  z.strictObject({ kind: z.literal("hide-where"), where: z.array(name).min(1).max(MAX_CONDITIONS) }),
  z.strictObject({
    kind: z.literal("add"),
    values: z.record(z.string(), value),
    address: name.optional().describe("Where it is, if its own fields do not say"),
  }),
  z.strictObject({ kind: z.literal("column"), name: text(60).min(1) }),
  z.strictObject({
    kind: z.literal("line-up"),
    source: name,
    field: name,
    column: text(60).min(1).describe("The column of the merged view that the source's field goes to"),
  }),
]);

export type EditChange = z.output<typeof editChange>;

/** Names that geoglean gives, or would mistake. */
export const RESERVED_NAME = /^((geo|src|area|near|pin|field)_|(id|typed|__proto__)$)|_(value|end)$/i;

/** Columns from a spreadsheet or another layer. Their cells are kept apart from the edit. */
export interface JoinChange {
  kind: "join";
  with: string;
  /** The layer's own field that finds each feature's cells. With none, its place does. */
  field?: string;
  fields: LayerField[];
}

export interface Edit {
  id: number;
  change: EditChange | JoinChange;
  featureId: string | null;
  /** The first value of the record that it is about. */
  title: string | null;
  /** It gave its record a pin, or took it away. */
  hasPlaced: boolean;
  madeBy: string;
  madeAt: Date;
  undoneBy: string | null;
  undoneAt: Date | null;
  /** Of a value: what the source had when it was corrected, and what it has now. */
  sourceThen: FieldValue | null;
  sourceNow: FieldValue | null;
  /** The source has changed the value since, and not to the corrected one. */
  isFlagged: boolean;
}

/** What the edits that stood at one moment do to a layer. */
export interface LayerEdits {
  /** It rises with every edit, and every undoing. */
  revision: number;
  /** The time of that revision. */
  at: Date;
  /** The analysts' own, with those that were joined. */
  columns: string[];
  joins: { id: number; field?: string; columns: string[] }[];
  /** For each field, the spellings that are merged, and into what. */
  merges: [field: string, [from: string, into: string][]][];
  /** Which of the merged view's columns people have given the sources' fields to, oldest first. */
  linedUp: { source: string; field: string; column: string }[];
  /** The store's condition for the records that rules hide. */
  hiding?: string;
  /** How many records are hidden, where that has been counted. */
  hidden?: number;
  hasValues: boolean;
  hasHidden: boolean;
  /** Some records were added, or placed by a corrected address. */
  hasPlaced: boolean;
}

/** What a record that a person added has in place of a page's address, and of a source's name. */
export const BY_HAND = { url: "edit:added", source: "added by hand" };
