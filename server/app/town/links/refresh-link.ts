import type { Context } from "../../../ingest/context.ts";
import { GeogleanError, NeedsPersonError, UnavailableError, UsageError } from "../../../model/errors.ts";
import { dueTimes } from "../../../model/source/due-times.ts";
import type { LinkResult } from "../../../model/town/link.ts";
import type { Town } from "../../../model/town/reference.ts";
import type { Database, Sql } from "../../../store/db/database.ts";
import { readSetting } from "../../../store/db/settings.ts";
import { getLink, listLinks, noteReading } from "../../../store/town/links.ts";
import { listReference } from "../../../store/town/reference.ts";
import { townZone } from "../../../store/town/town-zone.ts";
import { addFiles } from "../add-files.ts";
import { type Download, withDownload } from "./download.ts";

interface Refresh {
  /** A schedule passes over a copy that it has loaded before, and so leaves one that was put back in use. */
  isScheduled?: boolean;
  /** Goes on if the new copy has just the loss for which the last was held. */
  accept?: boolean;
  signal?: AbortSignal;
}

/** Reads a file's link again, and notes what came of it. A copy that is short, or has lost many rows, changes nothing. */
export async function refreshLink(context: Context, file: string, refresh: Refresh = {}): Promise<LinkResult> {
  const { db } = context;
  const { settings } = await getLink(db, file);
  const result = await withDownload(context, { source: settings, file, signal: refresh.signal }, (download) => {
    if ("choices" in download) throw new UsageError("The link now names several layers or files. Add it again.");
    return load(db, file, download, refresh);
  }).catch((error): LinkResult => {
    if (!(error instanceof GeogleanError) || error instanceof UnavailableError) throw error;
    return { outcome: error instanceof NeedsPersonError ? "held" : "failed", message: error.message };
  });
  await noteReading(db, file, result);
  return result;
}

/** The links that have a schedule, each with its next time. */
export async function scheduledLinks(sql: Sql): Promise<{ file: string; dueAt: number }[]> {
  const links = (await listLinks(sql)).filter(({ settings }) => settings.schedule);
  const zone = links.length ? await townZone(sql) : "";
  return links.map(({ file, settings: { schedule = "", timezone = zone }, scheduledUntil }) => ({
    file,
    dueAt: Number(dueTimes(schedule, timezone, scheduledUntil, 1)[0]),
  }));
}

async function load(
  db: Database,
  file: string,
  { path, digest, notes }: Download,
  { isScheduled, accept }: Refresh,
): Promise<LinkResult & { digest?: string }> {
  // It may have been removed while it was being read.
  const link = await getLink(db, file);
  const wasWell = link.outcome === "loaded" || link.outcome === "unchanged";
  if (isScheduled && digest === link.digest) return { outcome: "unchanged", message: wasWell ? link.message : "" };
  const { name, country } = (await readSetting(db, "town")) as Town;
  const stored = await listReference(db);
  const leaveOut = link.leftOut.filter((layer) => !stored.some((one) => one.name === layer));
  const options = { town: { name, country }, stored, leaveOut, isRefresh: true };
  const { skipped, replaced } = await addFiles(db, [path], options).catch((error) => {
    const isAccepted = accept && error instanceof NeedsPersonError && error.message === link.message;
    return isAccepted ? addFiles(db, [path], { ...options, replace: true }) : Promise.reject(error);
  });
  return { outcome: replaced.length ? "loaded" : "unchanged", message: [...notes, ...skipped].join(" "), digest };
}
