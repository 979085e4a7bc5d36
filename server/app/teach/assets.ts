import { LRUCache } from "lru-cache";
import PQueue from "p-queue";
import { checkReply } from "../../crawl/check-reply.ts";
import { HttpClient } from "../../crawl/http-client.ts";
import { Visit } from "../../crawl/visit.ts";
import { mediaTypeOf } from "../../lib/media-type.ts";
import { messageOf, NotFoundError } from "../../model/errors.ts";
import type { Settings } from "../../model/settings.ts";
import { decodeText } from "../../page/decode.ts";
import { type Relay, rewriteCss } from "./rewrite-css.ts";

export const MAX_ASSETS_PER_PAGE = 500;
const REQUESTS_AT_ONCE = 4;
/** The page is not drawn until its style sheets have come or failed. */
const TIME_LIMIT_MS = 8000;
const IDLE_MS = 5 * 60_000;
const PAGES_AT_ONCE = 20;

export interface Asset {
  contentType: string;
  bytes: Buffer;
}

/** Addresses are relative, so that they hold from the copy of the page and from its style sheets alike. */
export function assetRelay(resolve: (link: string) => string | undefined): Relay {
  return (link, kind) => {
    const url = resolve(link);
    return url && /^https?:/.test(url) ? `asset?${new URLSearchParams({ kind, url })}` : undefined;
  };
}

/** Fetches one of a page's style sheets, pictures or fonts. */
export async function fetchAsset(
  settings: Settings,
  page: { id: string; url: string },
  wanted: { url: string; kind: "style" | "media" },
): Promise<Asset> {
  const fetcher = fetchers.get(page.id) ?? new AssetFetcher(settings, page.url);
  fetchers.set(page.id, fetcher);
  return fetcher.fetch(wanted.url, wanted.kind).catch((error) => {
    throw new NotFoundError(messageOf(error));
  });
}

const fetchers = new LRUCache<string, AssetFetcher>({
  max: PAGES_AT_ONCE,
  ttl: IDLE_MS,
  ttlAutopurge: true,
  noUpdateTTL: true,
  dispose: (fetcher) => void fetcher.close(),
});

class AssetFetcher {
  readonly #clients: HttpClient[];
  readonly #visit: Visit;
  readonly #queue = new PQueue({ concurrency: REQUESTS_AT_ONCE });
  #count = 0;

  /** A page chooses these addresses, so of the private hosts that a crawl may reach it gets only its own. */
  constructor(settings: Settings, pageUrl: string) {
    const [own, others] = [new HttpClient(settings), new HttpClient({ ...settings, GEOGLEAN_ALLOW_HOSTS: [] })];
    const origin = URL.parse(pageUrl)?.origin;
    this.#clients = [own, others];
    this.#visit = new Visit({
      send: (hop) => (new URL(hop.url).origin === origin ? own : others).send({ ...hop, timeLimitMs: TIME_LIMIT_MS }),
    });
  }

  async fetch(wanted: string, kind: "style" | "media"): Promise<Asset> {
    if (++this.#count > MAX_ASSETS_PER_PAGE)
      throw new Error(`A page may load ${MAX_ASSETS_PER_PAGE} style sheets, pictures and fonts, and this one has.`);
    const priority = kind === "style" ? 1 : 0;
    const { url, reply } = await this.#queue.add(() => this.#visit.get({ url: wanted }), { priority });
    checkReply(reply, url);
    const type = mediaTypeOf(reply.headers.get("content-type") ?? "");
    if (kind === "media")
      return { contentType: type?.type === "image" ? type.essence : "application/octet-stream", bytes: reply.bytes };
    const relay = assetRelay((link) => URL.parse(link, url)?.href);
    return { contentType: "text/css; charset=utf-8", bytes: Buffer.from(rewriteCss(decodeText(reply.bytes), relay)) };
  }

  async close(): Promise<void> {
    await Promise.all(this.#clients.map((client) => client.close()));
  }
}
