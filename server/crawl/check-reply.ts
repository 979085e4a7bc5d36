import { STATUS_CODES } from "node:http";
import { FetchError } from "../model/source/fetch-error.ts";
import type { HttpReply } from "./http-client.ts";

const TURNED_AWAY = [401, 403, 451];

/** Throws unless the reply is a success. */
export function checkReply(reply: HttpReply, url: string): void {
  const { status, headers } = reply;
  if (status >= 200 && status < 300) return;
  const answer = `${url} answered ${status} ${STATUS_CODES[status] ?? ""}`.trim();
  const advice = "geoglean does not work around a block: ask the site's owner for access.";
  if (TURNED_AWAY.includes(status) || headers.get("cf-mitigated") === "challenge") {
    throw new FetchError(`${answer}. ${advice}`, { status, blocked: true });
  }
  const retryAfterMs = readRetryAfter(headers.get("retry-after"), headers.get("date"));
  if (status === 429) {
    const message = `${answer}. Raise the source's delayMs, or ask the site's owner for access.`;
    throw new FetchError(message, { status, passing: true, blocked: true, retryAfterMs });
  }
  if (status >= 500 || status === 408) {
    throw new FetchError(`${answer}. Try again when the site is well.`, { status, passing: true, retryAfterMs });
  }
  throw new FetchError(`${answer}. Check the address.`, { status });
}

/** A date is measured against the site's own clock where it gives one. */
export function readRetryAfter(header: string | null, sent: string | null): number | undefined {
  if (!header) return undefined;
  const waitMs = /^\d+$/.test(header)
    ? Number(header) * 1000
    : Date.parse(header) - (Date.parse(sent ?? "") || Date.now());
  return Number.isNaN(waitMs) ? undefined : Math.max(waitMs, 0);
}

/** Whether there is no such page, or it may not be fetched, though the site is well and others may be. */
export function isDeadEnd(error: unknown): boolean {
  if (!(error instanceof FetchError)) return false;
  const { passing, blocked, wholeHost } = error.circumstances;
  return !passing && !blocked && !wholeHost;
}
