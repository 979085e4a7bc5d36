import type { SendMailOptions, Transporter } from "nodemailer";
import { z } from "zod";
import { printable } from "../../lib/printable.ts";
import { codeOf, GeogleanError, messageOf } from "../../model/errors.ts";
import type { Settings } from "../../model/settings.ts";

const TIME_LIMIT_MS = 15_000;
const EXCHANGE_SCOPE = "https://outlook.office365.com/.default";
/** A token this near its end might not last a message. */
const TOKEN_MARGIN_SECONDS = 120;

const tokenReply = z.object({
  access_token: z.string().optional(),
  expires_in: z.coerce.number().default(0),
  error: z.string().optional(),
  error_description: z.string().optional(),
});
const tokens = new WeakMap<Settings, { token: string; until: number }>();

export async function sendMail(
  settings: Settings,
  mail: SendMailOptions & { subject: string; text: string },
): Promise<void> {
  const { subject, text } = mail;
  const clean = { ...mail, from: settings.GEOGLEAN_MAIL_FROM, subject: printable(subject), text: printable(text) };
  await withMailer(settings, (mailer) => mailer.sendMail(clean));
}

/** A password or a token is sent only over TLS. */
export async function withMailer(settings: Settings, use: (mailer: Transporter) => Promise<unknown>): Promise<void> {
  if (!settings.GEOGLEAN_SMTP_URL) throw new GeogleanError("There is no mail server. Set GEOGLEAN_SMTP_URL.");
  const { createTransport } = await import("nodemailer");
  const server = new URL(settings.GEOGLEAN_SMTP_URL);
  const user = decodeURIComponent(server.username) || settings.GEOGLEAN_MAIL_FROM.replace(/.*<|>.*/g, "");
  const accessToken = settings.GEOGLEAN_SMTP_TOKEN_URL && (await tokenFrom(settings.GEOGLEAN_SMTP_TOKEN_URL, settings));
  const secret = accessToken ? "token" : server.password && "password";
  if (secret) server.searchParams.set("requireTLS", "true");
  if (accessToken) [server.username, server.password] = ["", ""];
  const limits = { connectionTimeout: TIME_LIMIT_MS, greetingTimeout: TIME_LIMIT_MS, socketTimeout: TIME_LIMIT_MS };
  const auth = accessToken ? { auth: { type: "OAuth2" as const, user, accessToken } } : {};
  await use(createTransport({ url: server.href, ...limits, ...auth })).catch((error) => {
    tokens.delete(settings);
    if (!secret || codeOf(error) !== "ETLS") throw error;
    throw new GeogleanError(`The mail server gives no TLS, so the ${secret} was not sent (${messageOf(error)})`);
  });
}

/** By the application's own credentials, as Exchange Online gives one, or by a refresh token, as Google does. */
async function tokenFrom(url: string, settings: Settings): Promise<string> {
  const kept = tokens.get(settings);
  if (kept && kept.until > Date.now()) return kept.token;
  const { GEOGLEAN_SMTP_CLIENT_ID: id, GEOGLEAN_SMTP_CLIENT_SECRET: secret } = settings;
  const { GEOGLEAN_SMTP_REFRESH_TOKEN: refresh, GEOGLEAN_SMTP_SCOPE: scope } = settings;
  if (!id || !secret)
    throw new GeogleanError("GEOGLEAN_SMTP_TOKEN_URL needs GEOGLEAN_SMTP_CLIENT_ID and GEOGLEAN_SMTP_CLIENT_SECRET.");
  const grant: Record<string, string> = refresh
    ? { grant_type: "refresh_token", refresh_token: refresh, ...(scope && { scope }) }
    : { grant_type: "client_credentials", scope: scope ?? EXCHANGE_SCOPE };
  const client = (await import("../../crawl/http-client.ts")).HttpClient.trusting(url, settings);
  const { status, bytes } = await client
    .send({
      url,
      headers: { "content-type": "application/x-www-form-urlencoded" },
      body: String(new URLSearchParams({ ...grant, client_id: id, client_secret: secret })),
      timeLimitMs: TIME_LIMIT_MS,
    })
    .finally(() => client.close());
  const reply = tokenReply.safeParse(await new Response(String(bytes)).json().catch(() => ({}))).data;
  if (!reply?.access_token) {
    const why = (reply?.error_description ?? reply?.error)?.split(/\r?\n/)[0] ?? `It answered ${status}.`;
    throw new GeogleanError(`${new URL(url).host} gave no token for mail. ${why}`);
  }
  tokens.set(settings, {
    token: reply.access_token,
    until: Date.now() + (reply.expires_in - TOKEN_MARGIN_SECONDS) * 1000,
  });
  return reply.access_token;
}
