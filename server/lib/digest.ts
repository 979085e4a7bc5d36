import { createHash } from "node:crypto";

/** A short fingerprint of JSON values. Stored ids are made of these, so the method must never change. */
export function digest(...values: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(values)).digest("hex").slice(0, 20);
}
