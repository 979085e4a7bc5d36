import type { Sql } from "../db/database.ts";
import { readSetting } from "../db/settings.ts";

/**
 * Keeps what is made from the town's files until any process changes them. A failure is not kept. Callers share the
 * making, so call it outside any transaction: on the embedded database the two would wait for each other.
 */
export function perRevision<T>(make: (sql: Sql) => Promise<T>): (sql: Sql) => Promise<T> {
  let held: { revision?: string; made: Promise<T> } | undefined;
  return async (sql) => {
    const revision = await readSetting(sql, "referenceRevision");
    if (held && held.revision === revision) return held.made;
    const made = make(sql);
    held = { revision, made };
    made.catch(() => {
      if (held?.made === made) held = undefined;
    });
    return made;
  };
}
