import type { Settings } from "../model/settings.ts";
import type { Database } from "../store/db/database.ts";

/** What the routes and the jobs of one process share. */
export interface Context {
  db: Database;
  settings: Settings;
  /** Tells the operator of something that no caller is waiting to hear, and of the error behind it. */
  log(message: string, error?: unknown): void;
}
