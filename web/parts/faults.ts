import { ApiError } from "../api.ts";

/** What the server found wrong with a field, or with an item of it, as a sentence to stand under that field. */
export function faultAt(error: Error | null | undefined, path: string): string | undefined {
  const faults = error instanceof ApiError ? error.faults : [];
  const message = faults.find((fault) => `${fault.path}.`.startsWith(`${path}.`))?.message;
  if (!message) return undefined;
  return /^\p{Ll}/u.test(message) ? `This ${message.replace(/\.$/, "")}.` : message;
}

/** The error's own words, unless it stands at one of the form's fields already. */
export function faultElsewhere(error: Error | null | undefined, paths: string[]): string | undefined {
  return paths.some((path) => faultAt(error, path)) ? undefined : error?.message;
}

/** The server did nothing, and asks whether to go on: the same request with `replace` does. */
export function isQuestion(error: Error | null | undefined): error is ApiError {
  return error instanceof ApiError && error.status === 409;
}
