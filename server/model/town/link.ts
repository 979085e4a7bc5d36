/** What came of reading a link. Only with `loaded` did the town's files change. */
export interface LinkResult {
  outcome: "loaded" | "unchanged" | "held" | "failed";
  /** Why it is held or has failed, or else what was left out. */
  message: string;
}

/** One of the town's files that is read from a link. */
export interface ShownLink extends LinkResult {
  file: string;
  /** Never the whole address, which may hold a key. */
  host: string;
  schedule: string | null;
  /** The schedule's, unless it is the town's. */
  timezone?: string;
  readAt: Date;
}

/** An hour before new sources run. */
export const DEFAULT_LINK_SCHEDULE = "0 2 * * *";
