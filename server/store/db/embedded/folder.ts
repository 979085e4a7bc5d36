import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { newerDatabase } from "../database.ts";

/** Where the embedded database keeps its files. */
export function embeddedFolder(dataFolder: string): string {
  return join(dataFolder, "database");
}

/** The version of PostgreSQL that is embedded. No other can open its files. */
export const EMBEDDED_MAJOR = 18;

/** A newer release may embed a newer PostgreSQL, which would otherwise be reported as a damaged folder. */
export function refuseNewerFolder(folder: string): void {
  const file = join(folder, "PG_VERSION");
  if (existsSync(file) && Number(readFileSync(file, "utf8")) > EMBEDDED_MAJOR) throw newerDatabase();
}
