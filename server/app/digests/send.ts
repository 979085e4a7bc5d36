import type { SentDigests } from "../../contract/saved-maps.ts";
import type { Context } from "../../ingest/context.ts";
import { ANALYSING, inPool } from "../../ingest/threads.ts";
import { digest } from "../../lib/digest.ts";
import { messageOf, UnavailableError } from "../../model/errors.ts";
import type { DigestPeriod, SavedMap } from "../../model/layer/saved-map.ts";
import { dueTimes } from "../../model/source/due-times.ts";
import type { Sql } from "../../store/db/database.ts";
import { getSavedMap } from "../../store/digests/saved-maps.ts";
import {
  claimSubscription,
  listSubscriptions,
  type OwnSubscription,
  readTold,
  releaseSubscription,
} from "../../store/digests/subscriptions.ts";
import { townZone } from "../../store/town/town-zone.ts";
import { sendMail } from "../alerts/mail.ts";
import { type Letter, type Message, pinsOf, writeMessage } from "./message.ts";
import { newsOf, type Reader } from "./news.ts";
import type { Told } from "./told.ts";

/** After the night's crawls, and before the office opens. */
const SCHEDULES: Record<DigestPeriod, string> = { day: "0 7 * * *", week: "0 7 * * 1" };
const RETRY_MS = 15 * 60_000;
const PICTURE_ID = "map@geoglean";
const ITEMS_IN_A_SAMPLE = 5;

type Sending = Pick<Context, "db" | "settings" | "log">;

const composeInPool = inPool(import.meta.url, compose, ANALYSING);
/** What a digest looks like, as a page: a few of the map's features stand in for news. */
export const sampleDigest = inPool(import.meta.url, sample, ANALYSING);

export async function nextDigestAt(sql: Sql, every: DigestPeriod): Promise<Date> {
  return dueTimes(SCHEDULES[every], await townZone(sql), new Date(), 1)[0] as Date;
}

/** However many of a subscriber's times have passed, one message tells of all that has happened since the last. */
export async function sendDueDigests(context: Sending, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    const subscription = await claimSubscription(context.db);
    if (!subscription) return;
    await send(context, subscription);
  }
}

export async function sendDigestsNow(context: Sending, map: SavedMap): Promise<SentDigests> {
  const outcome: SentDigests = { sent: [], quiet: [], failed: [] };
  for (const { id, address, unsubscribedAt } of await listSubscriptions(context.db, map.id)) {
    if (unsubscribedAt) continue;
    const claimed = await claimSubscription(context.db, id);
    const result = claimed ? await send(context, claimed) : { error: "Its digest is being sent already." };
    if (typeof result === "string") outcome[result].push(address);
    else outcome.failed.push({ address, ...result });
  }
  return outcome;
}

/** What the subscriber has been told changes only once the mail server has taken the message. */
async function send(
  { db, settings, log }: Sending,
  one: OwnSubscription,
): Promise<"sent" | "quiet" | { error: string }> {
  const origin = settings.GEOGLEAN_BASE_URL ?? one.origin;
  const unsubscribeUrl = `${origin}/unsubscribe/${one.token}`;
  const dueAt = await nextDigestAt(db, one.every);
  let composed: Awaited<ReturnType<typeof compose>>;
  try {
    composed = await composeInPool(db, one, { origin, unsubscribeUrl });
    const { message, png } = composed;
    if (message) {
      await sendMail(settings, {
        ...message,
        to: one.address,
        // Should this process die before it notes the message as sent, a mail server takes the second for the first.
        messageId: `<${digest(one.token, one.sentAt, message.text)}@geoglean>`,
        headers: {
          "List-Unsubscribe": `<${unsubscribeUrl}>`,
          "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
          "Auto-Submitted": "auto-generated",
        },
        attachments: png && [{ filename: "map.png", content: Buffer.from(png), cid: PICTURE_ID }],
      });
    }
  } catch (thrown) {
    const error = messageOf(thrown);
    if (error !== one.error && !(thrown instanceof UnavailableError))
      log(`The digest for ${one.address} was not sent: ${error}`);
    await releaseSubscription(db, one.id, { dueAt: new Date(Date.now() + RETRY_MS), error });
    return { error };
  }
  await releaseSubscription(db, one.id, { dueAt, told: composed.told, isSent: Boolean(composed.message) });
  return composed.message ? "sent" : "quiet";
}

async function compose(
  sql: Sql,
  subscription: OwnSubscription,
  links: Pick<Letter, "origin" | "unsubscribeUrl">,
): Promise<{ told: Told; message?: Message; png?: Uint8Array }> {
  const map = await getSavedMap(sql, subscription.mapId);
  const news = await newsOf(sql, map, subscription, await readTold<Told>(sql, subscription.id));
  if (!Object.values(news.counts).some(Boolean)) return { told: news.told };
  const png = await pictureOf(sql, news);
  const message = writeMessage({ map, subscription, news, ...links, picture: png && `cid:${PICTURE_ID}` });
  return { told: news.told, message, png };
}

async function sample(
  sql: Sql,
  map: SavedMap,
  subscription: Reader & Letter["subscription"],
  origin: string,
): Promise<string> {
  const all = await newsOf(sql, map, subscription);
  const added = all.added.slice(0, ITEMS_IN_A_SAMPLE);
  const news = { ...all, added, counts: { ...all.counts, added: added.length } };
  const png = await pictureOf(sql, news);
  const picture = png && `data:image/png;base64,${png.toString("base64")}`;
  return writeMessage({ map, subscription, news, origin, unsubscribeUrl: origin, picture }).html;
}

async function pictureOf(sql: Sql, news: Letter["news"]): Promise<Buffer | undefined> {
  const pins = pinsOf(news);
  return pins.length ? (await import("./sketch-map.ts")).sketchMap(sql, pins, news.districts) : undefined;
}
