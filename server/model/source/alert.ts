export interface ListedAlert extends Alert {
  /** Each is a channel, a colon and why. */
  undelivered: string[];
}

export interface Alert extends NewAlert {
  id: number;
  source: string;
  createdAt: Date;
}

export interface NewAlert {
  kind: "held" | "failed" | "incomplete" | "shrinking" | "overdue" | "repaired" | "area";
  runId: number;
  title: string;
  body: string;
}

export const WEBHOOK_FORMATS = ["json", "teams", "slack", "google-chat"] as const;
export type WebhookFormat = (typeof WEBHOOK_FORMATS)[number];

/** What came of a test message on one channel. */
export interface TestedChannel {
  channel: "webhook" | "email";
  error?: string;
}
