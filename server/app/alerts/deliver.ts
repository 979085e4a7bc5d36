import type { SendMailOptions, Transporter } from "nodemailer";
import { revealSecrets } from "../../crawl/credentials.ts";
import { HttpClient } from "../../crawl/http-client.ts";
import type { Context } from "../../ingest/context.ts";
import { recipientsOf } from "../../ingest/publish/alerts.ts";
import { printable } from "../../lib/printable.ts";
import { codeOf, GeogleanError, messageOf } from "../../model/errors.ts";
import type { Settings } from "../../model/settings.ts";
import type { Alert } from "../../model/source/alert.ts";
import { claimDelivery, settleDelivery } from "../../store/alerts/alerts.ts";

// The waits double from a minute, so the last try comes about a day and a half after the first.
const MAX_ATTEMPTS = 12;
const TIME_LIMIT_MS = 15_000;

/** Sends every alert that is due. One that cannot be sent is tried again later. */
export async function deliverAlerts({ db, settings, log }: Context, sourceId?: number): Promise<void> {
  for (;;) {
    const delivery = await claimDelivery(db, MAX_ATTEMPTS, sourceId);
    if (!delivery) return;
    const { alert, channel } = delivery;
    const { webhook, email } = recipientsOf(delivery.notify, settings);
    const sending = channel === "webhook" ? callWebhook(alert, webhook, settings) : mailAlert(alert, email, settings);
    const error = await sending.then(() => undefined, messageOf);
    await settleDelivery(db, delivery, error);
    if (error) log(`The alert "${alert.title}" was not sent by ${channel}: ${error}`);
  }
}

async function callWebhook(alert: Alert, webhook: string | undefined, settings: Settings): Promise<void> {
  const url = revealSecrets(webhook ?? "", settings.secrets);
  if (!URL.canParse(url))
    throw new GeogleanError("There is no valid webhook URL. Set notify.webhook or GEOGLEAN_WEBHOOK.");
  // Chat services show `text`, and would act on a page's "<!channel>" or link markup.
  const text = `${alert.title}\n${alert.body}`.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  const client = new HttpClient(settings);
  try {
    const headers = { "content-type": "application/json" };
    const { status } = await client.send({
      url,
      headers,
      body: JSON.stringify({ ...alert, text }),
      timeLimitMs: TIME_LIMIT_MS,
    });
    if (status >= 300) throw new GeogleanError(`The webhook answered ${status}.`);
  } finally {
    await client.close();
  }
}

function mailAlert({ title, body }: Alert, to: string[], settings: Settings): Promise<void> {
  return sendMail(settings, { to, subject: `[geoglean] ${title}`, text: body });
}

export async function sendMail(
  settings: Settings,
  mail: SendMailOptions & { subject: string; text: string },
): Promise<void> {
  if (!settings.GEOGLEAN_SMTP_URL) throw new GeogleanError("There is no mail server. Set GEOGLEAN_SMTP_URL.");
  const clean = {
    ...mail,
    from: settings.GEOGLEAN_MAIL_FROM,
    subject: printable(mail.subject),
    text: printable(mail.text),
  };
  await withMailer(settings.GEOGLEAN_SMTP_URL, (mailer) => mailer.sendMail(clean));
}

/** A password is sent only over TLS. */
export async function withMailer(url: string, use: (mailer: Transporter) => Promise<unknown>): Promise<void> {
  const { createTransport } = await import("nodemailer");
  const server = new URL(url);
  if (server.password) server.searchParams.set("requireTLS", "true");
  const limits = { connectionTimeout: TIME_LIMIT_MS, greetingTimeout: TIME_LIMIT_MS, socketTimeout: TIME_LIMIT_MS };
  await use(createTransport({ url: server.href, ...limits })).catch((error) => {
    if (!server.password || codeOf(error) !== "ETLS") throw error;
    throw new GeogleanError(`The mail server gives no TLS, so the password was not sent (${messageOf(error)})`);
  });
}
