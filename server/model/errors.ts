/** The work cannot go on. The message names the cause and the fix, and is all that the user sees. */
export class GeogleanError extends Error {
  override readonly name: string = "GeogleanError";
  readonly exitCode: number = 1;
}

/** A wrong call, or input that the user must correct. */
export class UsageError extends GeogleanError {
  override readonly name: string = "UsageError";
  override readonly exitCode: number = 2;
}

/** What is wrong with one part of the input. */
export interface Fault {
  /** Its keys, joined by dots: `gate.records`, `start.0`. */
  path: string;
  /** Words that can stand under a form's field. */
  message: string;
}

/** Input that is wrong in known places, so that a form can show each fault at its field. */
export class InputError extends UsageError {
  override readonly name: string = "InputError";
  readonly faults: Fault[];

  constructor(message: string, faults: Fault[]) {
    super(message);
    this.faults = faults;
  }
}

/** Nothing failed, but a person must decide: a held run, a refused repair, a doubtful replacement. */
export class NeedsPersonError extends GeogleanError {
  override readonly name: string = "NeedsPersonError";
  override readonly exitCode: number = 3;
}

/** Libraries also throw and emit plain objects. */
export function messageOf(error: unknown): string {
  if (typeof error !== "object" || error === null) return String(error);
  if ("message" in error && typeof error.message === "string") return error.message;
  const plain = Object.entries(error).filter(([, value]) => typeof value !== "object");
  return plain.map(([name, value]) => `${name}: ${String(value)}`).join(", ") || "an error with no message";
}

/** The code that Node or a database driver puts on its errors, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return typeof error === "object" && error !== null && "code" in error ? String(error.code) : undefined;
}

/** Whether a write failed for want of room: on the disk, in a quota, or under a cap on the size of files. */
export function isDiskFull(error: unknown): boolean {
  return ["ENOSPC", "EDQUOT", "EFBIG"].includes(codeOf(error) ?? "");
}

/** The thing that was asked for by name is not there. */
export class NotFoundError extends UsageError {
  override readonly name: string = "NotFoundError";
}

/** The database is down or restarting. The same work may succeed later. */
export class UnavailableError extends GeogleanError {
  override readonly name: string = "UnavailableError";
}

export class TakenOverError extends UnavailableError {
  constructor() {
    super("This worker was silent for too long, and another has taken over its job.");
  }
}
