import type { z } from "zod";
import { InputError } from "../model/errors.ts";

const MAX_FAULTS = 50;
const MAX_FAULTS_TOLD = 5;

/** Checks outside input where it enters. `what` names the input in the message. */
export function validate<T>(schema: z.ZodType<T>, input: unknown, what: string): T {
  const result = schema.safeParse(input, { error: (issue) => describe(issue) });
  if (result.success) return result.data;
  const faults = result.error.issues
    .slice(0, MAX_FAULTS)
    .map(({ path, message }) => ({ path: path.join("."), message }));
  const told = faults.slice(0, MAX_FAULTS_TOLD).map(({ path, message }) => (path ? `"${path}" ${message}` : message));
  throw new InputError(`${what}: ${told.join("; ")}.`, faults);
}

function describe(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return "is missing: add it";
  if (issue.code === "invalid_type") return `must be ${KINDS[issue.expected] ?? issue.expected}`;
  if (issue.code === "too_small") return `must be at least ${issue.minimum}${issue.origin === "number" ? "" : " long"}`;
  if (issue.code === "too_big") return `must be at most ${issue.maximum}${issue.origin === "number" ? "" : " long"}`;
  if (issue.code === "invalid_value") return `must be one of ${issue.values.join(", ")}`;
  if (issue.code !== "unrecognized_keys") return undefined;
  const schema = issue.inst as z.ZodObject | z.ZodRecord<z.ZodEnum>;
  const known = "shape" in schema ? Object.keys(schema.shape) : schema.keyType.options;
  return `has the unknown key "${issue.keys[0]}" (the keys are ${known.join(", ")})`;
}

const KINDS: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "a set of keys and values",
  record: "a set of keys and values",
};

/** A refusal that a form shows at one field. */
export function faultIn(path: string, message: string): InputError {
  return new InputError(message, [{ path, message }]);
}
