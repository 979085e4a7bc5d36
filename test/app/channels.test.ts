import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { sendTest } from "../../server/app/alerts/deliver.ts";
import { webhookBody } from "../../server/app/alerts/webhook.ts";
import { readSettings } from "../../server/model/settings.ts";
import { startMailServer } from "../support/mail.ts";
import { startSite } from "../support/site.ts";

const ALERT = { kind: "held", title: "shops: run 4 is held", body: "<!channel> [a](b) & <users/all>\n\nLook." };

async function site(answer) {
  const started = await startSite(answer);
  onTestFinished(started.close);
  return started;
}

test.each([
  ["https://prod-12.westus.logic.azure.com:443/workflows/1/triggers/manual", ["type", "attachments"]],
  ["https://default1.2.environment.api.powerplatform.com/powerautomate/automations", ["type", "attachments"]],
  ["https://town.webhook.office.com/webhookb2/1", ["type", "attachments"]],
  ["https://hooks.slack.com/services/T0/B0/X", ["text", "mrkdwn"]],
  ["https://chat.googleapis.com/v1/spaces/A/messages?key=1", ["text"]],
  ["https://hooks.slack.com/triggers/T0/1", ["kind", "title", "body", "text"]],
  ["https://chat.example.org/chat.googleapis.com/x.logic.azure.com/", ["kind", "title", "body", "text"]],
])("%s gets %j", (url, keys) => {
  expect(Object.keys(webhookBody(ALERT, url))).toEqual(keys);
});

test("what a page says stays text in each service", () => {
  const bodyAs = (format) => webhookBody(ALERT, "https://relay.example.org/", format);
  expect(bodyAs("slack").text).toContain("&lt;!channel&gt; [a](b) &amp;");
  expect(bodyAs("google-chat").text).toContain("& ‹users/all›");
  const [{ contentType, content }] = bodyAs("teams").attachments;
  expect([contentType, content.type]).toEqual(["application/vnd.microsoft.card.adaptive", "AdaptiveCard"]);
  expect(content.body.map(({ inlines: [{ type, text }] }) => [type, text])).toEqual(
    [ALERT.title, "<!channel> [a](b) & <users/all>", "Look."].map((text) => ["TextRun", text]),
  );
});

/** Written from the Adaptive Card 1.2 schema, Google Chat's Message resource, and Slack's message payload. */
const text = z.string().min(1);
const run = z.strictObject({ type: z.literal("TextRun"), text, weight: z.enum(["lighter", "bolder"]).optional() });
const card = z.strictObject({
  $schema: z.url(),
  type: z.literal("AdaptiveCard"),
  version: z.literal("1.2"),
  body: z.array(z.strictObject({ type: z.literal("RichTextBlock"), inlines: z.array(run).min(1) })),
});
const attachment = z.strictObject({ contentType: text, contentUrl: z.null(), content: card });

test.each([
  ["teams", 28_000, z.strictObject({ type: z.literal("message"), attachments: z.tuple([attachment]) })],
  ["google-chat", 32_000, z.strictObject({ text })],
  ["slack", 40_000, z.strictObject({ text, mrkdwn: z.boolean() })],
])("%s gets its published shape, within %i bytes, and is told what was left out", (format, maxBytes, shape) => {
  for (const body of [ALERT.body, "added: 東京の薬局 & <more>\n".repeat(2000), "😀".repeat(30_000)]) {
    const sent = JSON.stringify(shape.parse(webhookBody({ ...ALERT, body }, "https://relay.example.org/", format)));
    expect(Buffer.byteLength(sent)).toBeLessThan(maxBytes);
    expect([sent.includes("The rest is too long"), sent.includes("\\ud")]).toEqual([body !== ALERT.body, false]);
  }
});

test("a test message says what came of each channel", async () => {
  const hook = await site(() => "ok");
  const env = {
    GEOGLEAN_WEBHOOK: hook.url,
    GEOGLEAN_WEBHOOK_FORMAT: "google-chat",
    GEOGLEAN_MAIL_TO: "gis@example.org",
  };
  expect(await sendTest(readSettings({ ...env, GEOGLEAN_ALLOW_HOSTS: "127.0.0.1" }))).toEqual([
    { channel: "webhook", error: undefined },
    { channel: "email", error: expect.stringContaining("no mail server") },
  ]);
  expect(JSON.parse(hook.log[0].body)).toEqual({ text: expect.stringContaining("this is a test") });
  await expect(sendTest(readSettings({}))).rejects.toThrow("nobody to tell");
});

test("mail signs in by OAuth 2, with one token for as long as it lasts, and only over TLS", async () => {
  const issuer = await site(({ body }) =>
    new URLSearchParams(body).get("client_secret") === "right"
      ? { json: { access_token: "token-1", expires_in: 3600 } }
      : { status: 401, json: { error: "invalid_client", error_description: "The secret has expired.\r\nTrace: 1" } },
  );
  const settingsFor = ({ url }, secret = "right") =>
    readSettings({
      GEOGLEAN_ALLOW_HOSTS: "127.0.0.1",
      GEOGLEAN_SMTP_URL: `${url}?tls.rejectUnauthorized=false`,
      GEOGLEAN_SMTP_TOKEN_URL: issuer.url,
      GEOGLEAN_SMTP_CLIENT_ID: "app",
      GEOGLEAN_SMTP_CLIENT_SECRET: secret,
      GEOGLEAN_MAIL_FROM: "Maps <maps@example.org>",
      GEOGLEAN_MAIL_TO: "gis@example.org",
    });
  const [secure, plain] = [await startMailServer({ tls: true }), await startMailServer()];
  const settings = settingsFor(secure);
  for (const _ of [1, 2]) expect((await sendTest(settings))[0].error).toBeUndefined();
  expect(secure.logins).toEqual(Array(2).fill({ username: "maps@example.org", accessToken: "token-1", secure: true }));
  expect(issuer.log.map(({ body }) => Object.fromEntries(new URLSearchParams(body)))).toMatchObject([
    { grant_type: "client_credentials", scope: "https://outlook.office365.com/.default" },
  ]);

  expect((await sendTest(settingsFor(plain)))[0].error).toContain("the token was not sent");
  expect(plain.logins).toEqual([]);
  expect((await sendTest(settingsFor(secure, "wrong")))[0].error).toMatch(
    /gave no token for mail\. The secret has expired\.$/,
  );
});
