import { UsageError } from "../model/errors.ts";

export type DocumentFault = "damaged" | "password" | "too-large" | "old-format";

/** This one document cannot be read. Others may be. */
export class DocumentError extends UsageError {
  override readonly name: string = "DocumentError";
  readonly fault: DocumentFault;

  constructor(fault: DocumentFault, message: string) {
    super(message);
    this.fault = fault;
  }
}

export function damaged(name: string, how = "is damaged"): DocumentError {
  return new DocumentError("damaged", `${name} ${how}. Download it again, or ask its publisher for a sound copy.`);
}

export function needsPassword(name: string): DocumentError {
  return new DocumentError("password", `${name} needs a password. Open it, and save or print a copy that has none.`);
}

export function tooLarge(name: string, how: string): DocumentError {
  return new DocumentError("too-large", `${name} ${how}. Split it, or keep only the pages that hold the records.`);
}
