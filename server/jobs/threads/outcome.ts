import { deserialize, serialize } from "node:v8";
import { ForbiddenError } from "../../model/account.ts";
import {
  GeogleanError,
  InputError,
  messageOf,
  NeedsPersonError,
  NotFoundError,
  UnavailableError,
  UsageError,
} from "../../model/errors.ts";
import { FetchError } from "../../model/source/fetch-error.ts";

type Outcome = { value: unknown } | { kind: number; fields: object };

/** The errors that callers tell apart, each before the one that it extends. */
const KINDS = [
  ForbiddenError,
  InputError,
  NotFoundError,
  UsageError,
  NeedsPersonError,
  UnavailableError,
  FetchError,
  GeogleanError,
  Error,
];

/** Does the work, and packs its result or its error for another thread. A plain message would lose an error's class. */
export async function packOutcome(work: () => unknown): Promise<Uint8Array> {
  try {
    return serialize({ value: await work() } satisfies Outcome);
  } catch (thrown) {
    const error = thrown instanceof Error ? thrown : new Error(messageOf(thrown));
    const own = JSON.parse(JSON.stringify({ ...error }));
    const fields = { ...own, message: error.message, stack: error.stack };
    return serialize({ kind: KINDS.findIndex((kind) => error instanceof kind), fields } satisfies Outcome);
  }
}

/** Gives the result, or throws the error. */
export function unpackOutcome(packed: Uint8Array): unknown {
  const outcome: Outcome = deserialize(packed);
  if ("value" in outcome) return outcome.value;
  throw Object.assign(Object.setPrototypeOf(new Error(), (KINDS[outcome.kind] ?? Error).prototype), outcome.fields);
}
