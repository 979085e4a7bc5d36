import { createHmac } from "node:crypto";
import { openMerged } from "../../app/inventory/open-merged.ts";
import { openLayer, type Viewer } from "../../app/layers/open-layer.ts";
import type { Layer } from "../../model/layer/layer.ts";
import { readCookieKey } from "../../store/access/sessions.ts";
import type { Sql } from "../../store/db/database.ts";
import { RefusedError } from "../http/route.ts";

/** How long a reading may go on with a crawl that a later one has replaced. */
const CURSOR_MINUTES = 15;

/**
 * Names the runs that a reading began with, so that a crawl which ends meanwhile neither repeats a feature nor drops
 * one. It is signed, and given only for the runs on the map, so it opens no history.
 */
export async function cursorFor(sql: Sql, layer: Layer): Promise<string> {
  const publishedMs = Math.max(
    layer.edits?.at.getTime() ?? 0,
    ...layer.parts.map((part) => part.publishedAt.getTime()),
  );
  const times = `${publishedMs}-${Date.now() + CURSOR_MINUTES * 60_000}`;
  return `${times}-${await signatureOf(sql, layer, times)}`;
}

/** The moment whose runs a cursor names, or nothing if those are still the layer's. */
export async function momentOfCursor(viewer: Viewer, present: Layer, cursor: string): Promise<Date | undefined> {
  const [, times = "", publishedMs = 0, expiresMs = 0, signature] = /^((\d{1,14})-(\d{1,14}))-(.+)$/.exec(cursor) ?? [];
  if (signature === (await signatureOf(viewer.db, present, times))) return undefined;
  const moment = new Date(Number(publishedMs));
  const then = await (present.merged ? openMerged : openLayer)(viewer, present.name, moment);
  if (Date.now() < Number(expiresMs) && signature === (await signatureOf(viewer.db, then, times))) return moment;
  throw new RefusedError(410, "The layer has changed since this reading began. Start again from its first page.");
}

async function signatureOf(sql: Sql, { parts, edits, merged }: Layer, times: string): Promise<string> {
  const [key = ""] = await readCookieKey(sql);
  const signed = `cursor ${times} ${parts.map((part) => part.runId)} ${edits?.revision ?? ""} ${merged?.snapshotId ?? ""}`;
  return createHmac("sha256", key).update(signed).digest("hex").slice(0, 32);
}
