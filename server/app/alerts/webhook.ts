import { revealSecrets } from "../../crawl/credentials.ts";
import { HttpClient } from "../../crawl/http-client.ts";
import { GeogleanError } from "../../model/errors.ts";
import type { Settings } from "../../model/settings.ts";
import type { Alert, WebhookFormat } from "../../model/source/alert.ts";

export type Posted = Pick<Alert, "title" | "body"> & Record<string, unknown>;

const TIME_LIMIT_MS = 15_000;
/** Teams takes about 28 kB with its own wrapping, and a workflow accepts more and then drops it. Google Chat takes 32. */
const MAX_CHAT_BYTES = 20_000;
const SHORTENING = 0.9;

/** Tried on a webhook's host and path. Slack's workflows take any keys, so only its plain webhooks are here. */
const SERVICES: [WebhookFormat, RegExp][] = [
  [
    "teams",
    /^[^/]+\.(logic\.azure\.(com|us)|api\.([\w.]+\.)?powerplatform\.(com|microsoft\.us)|webhook\.office(365)?\.(com|us))\//,
  ],
  ["slack", /^hooks\.slack(-gov)?\.com\/services\//],
  ["google-chat", /^chat\.googleapis\.com\//],
];

/** An alert quotes pages, and a chat service would act on their "<!channel>" or their markup for links. */
const BODIES: Record<WebhookFormat, (alert: Posted) => object> = {
  json: (alert) => ({ ...alert, text: withEntities(alert) }),
  slack: (alert) => ({ text: withEntities(alert), mrkdwn: false }),
  // It would show an entity as it is written.
  "google-chat": ({ title, body }) => ({ text: `${title}\n${body}`.replaceAll("<", "‹").replaceAll(">", "›") }),
  teams: ({ title, body }) => ({
    type: "message",
    attachments: [
      {
        contentType: "application/vnd.microsoft.card.adaptive",
        contentUrl: null,
        content: {
          $schema: "http://adaptivecards.io/schemas/adaptive-card.json",
          type: "AdaptiveCard",
          version: "1.2",
          // A TextRun, unlike a TextBlock, reads no Markdown.
          body: [title, ...body.split("\n").filter(Boolean)].map((text, at) => ({
            type: "RichTextBlock",
            inlines: [{ type: "TextRun", text, ...(at === 0 && { weight: "bolder" }) }],
          })),
        },
      },
    ],
  }),
};

export function webhookBody(alert: Posted, url: string, format?: WebhookFormat): object {
  const { hostname, pathname } = new URL(url);
  const chosen = format ?? SERVICES.find(([, at]) => at.test(hostname + pathname))?.[0] ?? "json";
  const whole = BODIES[chosen](alert);
  if (chosen === "json" || fitsChat(whole)) return whole;
  for (let length = alert.body.length; ; ) {
    length = Math.floor(length * SHORTENING);
    const start = alert.body.slice(0, length).replace(/\n[^\n]*$|\p{Cs}$/u, "");
    const shorter = BODIES[chosen]({
      ...alert,
      body: `${start}\n… The rest is too long for a chat. It is in geoglean.`,
    });
    if (!length || fitsChat(shorter)) return shorter;
  }
}

function fitsChat(body: object): boolean {
  return Buffer.byteLength(JSON.stringify(body)) <= MAX_CHAT_BYTES;
}

export async function callWebhook(
  alert: Posted,
  { webhook = "", format }: { webhook?: string; format?: WebhookFormat },
  settings: Settings,
): Promise<void> {
  const url = revealSecrets(webhook, settings.secrets);
  if (!URL.canParse(url))
    throw new GeogleanError("There is no valid webhook URL. Set notify.webhook or GEOGLEAN_WEBHOOK.");
  const client = new HttpClient(settings);
  try {
    const [headers, body] = [{ "content-type": "application/json" }, JSON.stringify(webhookBody(alert, url, format))];
    const { status } = await client.send({ url, headers, body, timeLimitMs: TIME_LIMIT_MS });
    if (status >= 300) throw new GeogleanError(`The webhook answered ${status}.`);
  } finally {
    await client.close();
  }
}

function withEntities({ title, body }: Posted): string {
  return `${title}\n${body}`.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
