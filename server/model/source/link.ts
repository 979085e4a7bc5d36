import { z } from "zod";
import type { Bounds } from "../layer/bounds.ts";

const CONDITION = /^\s*([^=!<>~]*[^=!<>~\s])\s*(!=|<=|>=|[=<>~])\s*(.*?)\s*$/s;

export interface RowCondition {
  column: string;
  /** `~` is "contains". */
  operator: "=" | "!=" | "<" | "<=" | ">" | ">=" | "~";
  value: string;
}

export const conditionText = z
  .string()
  .max(500)
  .regex(CONDITION, "must be a column, one of = != < <= > >= ~, and a value");

export function parseCondition(text: string): RowCondition {
  const [, column = "", operator, value = ""] = CONDITION.exec(text) ?? [];
  return { column, operator: operator as RowCondition["operator"], value: value.replace(/^(["'])(.*)\1$/s, "$2") };
}

/** One of the several layers or files that a link names. */
export interface LinkChoice {
  title: string;
  data: string;
  /** For a file that a page links to: what its name always holds. */
  match?: string;
  /** For a file of several tables. */
  table?: string;
}

/** How far the reading of a data link has come. It travels with each request, so a run can stop and go on anywhere. */
export interface LinkStep {
  /** A `part` is one of several pages that were all asked for at once. */
  stage: "find" | "count" | "count in town" | "rows" | "part";
  /** How many replies have only led on to another address. */
  hops?: number;
  service?: string;
  /** The service's own description of the table. */
  table?: { url: string };
  /** The table's rows, and those of them that are wanted. */
  all?: number;
  total?: number;
  box?: Bounds;
  offset?: number;
  /** The last row of the page before, and whether this page was asked to begin with it. */
  lastMark?: string;
  isOverlapping?: boolean;
}
