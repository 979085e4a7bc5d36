import { faultIn } from "../../lib/validate.ts";
import { clockIn, momentIn } from "../../model/town/town-time.ts";
import { isShared } from "../../store/access/layer-grants.ts";
import type { Sql } from "../../store/db/database.ts";
import { isSubscribedTo } from "../../store/digests/subscriptions.ts";
import { historySoFar } from "../../store/runs/history-so-far.ts";
import { townZone } from "../../store/town/town-zone.ts";

// Someone who loads one source up to today's file, and then turns to the next, is still making the layer.
const NEW_FOR_MS = 24 * 3600_000;
const NEW_LAYER = "Load the past files into a new layer, oldest first.";

/** A file stands for the start of its day, so that the changes since that day are those that later files bring. */
export async function momentOfFile(sql: Sql, dateOrTime: string): Promise<Date> {
  return new Date(momentIn(await townZone(sql), dateOrTime));
}

/** Refuses a file that would not come last in its source's history, or would alter a past that people have read. */
export async function refuseRewriting(sql: Sql, layer: string, source: string, asOf: Date): Promise<void> {
  const fault = await faultOf(sql, layer, source, asOf);
  if (fault) throw faultIn("asOf", fault);
}

async function faultOf(sql: Sql, layer: string, source: string, asOf: Date): Promise<string | undefined> {
  const zone = await townZone(sql);
  const shown = (time: Date): string => clockIn(zone, time).replace(/ 00:00 .*/, "");
  if (asOf > new Date()) {
    return `${shown(asOf)} is in the future. Give the day on which the file was made, or no date for today's file.`;
  }
  const histories = await historySoFar(sql, layer, source);
  const inUse = histories.find(
    ({ beganInThePast, liveSince }) => liveSince && (!beganInThePast || Date.now() - Number(liveSince) > NEW_FOR_MS),
  );
  if (inUse?.liveSince) {
    return `The layer ${layer} has been in use since ${shown(inUse.liveSince)}, and a past file would rewrite its history. ${NEW_LAYER}`;
  }
  if ((await isShared(sql, layer)) || (await isSubscribedTo(sql, layer))) {
    return `Visitors, a token or subscribers read ${layer}, and a past file would rewrite what they were told. ${NEW_LAYER}`;
  }
  const latest = histories.find((history) => history.source === source)?.latest;
  if (!latest || latest < asOf) return undefined;
  return `The source ${source} already has a file of ${shown(latest)}, and a source's files come oldest first. Give a later date, or name another source for this file. To start over, remove the source.`;
}
