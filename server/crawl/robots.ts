import { setTimeout as sleep } from "node:timers/promises";
import robotsParser from "robots-parser";
import { FetchError } from "../model/source/fetch-error.ts";
import { decodeText } from "../page/decode.ts";
import { checkReply } from "./check-reply.ts";
import { type HttpClient, MAX_REDIRECTS, PRODUCT_TOKEN, redirectOf } from "./http-client.ts";

/** The package's types describe an ES default export that its CommonJS code does not have. */
type RobotsParser = typeof robotsParser extends { default: infer Parser } ? Parser : typeof robotsParser;

// RFC 9309 lets a crawler ignore what lies past 500 KiB.
const MAX_ROBOTS_BYTES = 500 * 1024;

export interface Robots {
  allows(url: string): boolean;
  crawlDelayMs: number;
}

/** The text of an origin's robots.txt, empty where it has none. Throws where RFC 9309 says not to crawl. */
export async function fetchRobots(client: Pick<HttpClient, "send">, origin: string, delayMs = 0): Promise<string> {
  let url = `${origin}/robots.txt`;
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const reply = await client.send({ url });
    const target = redirectOf(reply, url);
    if (!target) {
      if (reply.status >= 300 && reply.status < 500 && reply.status !== 429) return "";
      checkReply(reply, url);
      return decodeText(reply.bytes.subarray(0, MAX_ROBOTS_BYTES)).replaceAll("\0", "");
    }
    url = target;
    await sleep(delayMs);
  }
  return "";
}

export function parseRobots(origin: string, text: string): Robots {
  const rules = (robotsParser as unknown as RobotsParser)(
    `${origin}/robots.txt`,
    text.replace(/^(\s*(?:dis)?allow\s*:\s*)([^\s#]+)/gim, (_, rule, path) => rule + inOneSpelling(path)),
  );
  return {
    allows: (url) => {
      const { pathname, search } = new URL(url);
      return rules.isAllowed(origin + inOneSpelling(pathname + search), PRODUCT_TOKEN) !== false;
    },
    crawlDelayMs: Math.max(rules.getCrawlDelay(PRODUCT_TOKEN) ?? 0, 0) * 1000,
  };
}

/** RFC 9309, 2.2.2: `%62` is `b`, and `[` is `%5B`, in a rule and in an address alike. */
function inOneSpelling(path: string): string {
  const unescaped = path.replace(/%[\da-f]{2}/gi, (escaped) => {
    const character = String.fromCharCode(Number.parseInt(escaped.slice(1), 16));
    return /[\w.~'-]/.test(character) ? character : escaped.toUpperCase();
  });
  return unescaped.replace(/[^%]+/g, encodeURI);
}

export function checkAllowed(robots: Robots, url: string): void {
  if (robots.allows(url)) return;
  throw new FetchError(`The site's robots.txt forbids ${url}. Ask its owner to allow "${PRODUCT_TOKEN}".`);
}
