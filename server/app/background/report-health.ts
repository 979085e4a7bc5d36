import type { Database } from "../../store/db/database.ts";
import { ping } from "../../store/db/upkeep.ts";
import type { Background } from "./background.ts";

/** Throws if the database is away or full, or if a queue of this process has stalled. */
export async function reportHealth(db: Database, background?: Background): Promise<{ status: "ok"; database: string }> {
  await Promise.all([ping(db), background?.checkHealth()]);
  return { status: "ok", database: db.kind };
}
