import type { Context } from "../../ingest/context.ts";
import { channelsOf, recipientsOf } from "../../ingest/publish/alerts.ts";
import { messageOf, UsageError } from "../../model/errors.ts";
import type { Settings } from "../../model/settings.ts";
import type { TestedChannel } from "../../model/source/alert.ts";
import type { SourceSettings } from "../../model/source/source.ts";
import { type Channel, claimDelivery, settleDelivery } from "../../store/alerts/alerts.ts";
import { sendMail } from "./mail.ts";
import { callWebhook, type Posted } from "./webhook.ts";

// The waits double from a minute, so the last try comes about a day and a half after the first.
const MAX_ATTEMPTS = 12;

/** Sends every alert that is due. One that cannot be sent is tried again later. */
export async function deliverAlerts({ db, settings, log }: Context, sourceId?: number): Promise<void> {
  for (;;) {
    const delivery = await claimDelivery(db, MAX_ATTEMPTS, sourceId);
    if (!delivery) return;
    const { alert, channel } = delivery;
    const error = await send({ ...alert }, channel, delivery.notify, settings);
    await settleDelivery(db, delivery, error);
    if (error) log(`The alert "${alert.title}" was not sent by ${channel}: ${error}`);
  }
}

/** Sends a message at once, on each channel that a source's alerts take, or else the installation's. */
export async function sendTest(
  settings: Settings,
  source?: Pick<SourceSettings, "name" | "notify">,
): Promise<TestedChannel[]> {
  const { name = "geoglean", notify = {} } = source ?? {};
  const channels = channelsOf({ notify }, settings);
  if (!channels.length)
    throw new UsageError("There is nobody to tell. Give an e-mail address or a webhook, and save it.");
  const title = `${name}: this is a test`;
  const alert = {
    kind: "test",
    source: name,
    runId: 0,
    title,
    body: "Alerts will arrive here.",
    createdAt: new Date(),
  };
  return Promise.all(
    channels.map(async (channel) => ({ channel, error: await send(alert, channel, notify, settings) })),
  );
}

/** Gives why it was not sent. */
function send(
  alert: Posted,
  channel: Channel,
  notify: SourceSettings["notify"],
  settings: Settings,
): Promise<string | undefined> {
  const { email: to, ...webhook } = recipientsOf(notify, settings);
  const sending =
    channel === "webhook"
      ? callWebhook(alert, webhook, settings)
      : sendMail(settings, { to, subject: `[geoglean] ${alert.title}`, text: alert.body });
  return sending.then(() => undefined, messageOf);
}
