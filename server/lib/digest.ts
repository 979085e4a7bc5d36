import { hash } from "node:crypto";

/** A short fingerprint of JSON values. Stored ids are made of these, so the method must never change. */
export function digest(...values: unknown[]): string {
  return hash("sha256", JSON.stringify(values)).slice(0, 20);
}
