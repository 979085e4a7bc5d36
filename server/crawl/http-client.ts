import type { LookupFunction } from "node:net";
import { Agent, type Dispatcher, fetch, type Headers, Pool, ProxyAgent, type Response } from "undici";
import { MEGABYTE } from "../lib/files.ts";
import { VERSION } from "../lib/version.ts";
import { documentFormatOf, formatOfBytes } from "../model/file-formats.ts";
import type { Settings } from "../model/settings.ts";
import { FetchError } from "../model/source/fetch-error.ts";
import { MAX_DOCUMENT_BYTES, MAX_PAGE_BYTES } from "../page/page.ts";
import { guardUrl, isPublic, resolveForProxy, resolveGuarded } from "./guard.ts";
import { explainFault } from "./network-faults.ts";
import { type ChosenProxy, proxyFor } from "./proxy.ts";
import { MAX_SITEMAP_BYTES, startsLikeSitemap } from "./sitemap.ts";

export const PRODUCT_TOKEN = "geoglean";
export const MAX_REDIRECTS = 5;
const TIME_LIMIT_MS = 30_000;

/** A data link may be one large file, or a query that takes its server a while. */
export const DATA_LIMITS = { maxBytes: 100 * MEGABYTE, timeLimitMs: 300_000 };

export interface HttpRequest {
  url: string;
  /** Sent by POST. */
  body?: string;
  headers?: Record<string, string>;
  timeLimitMs?: number;
  maxBytes?: number;
  signal?: AbortSignal;
}

export interface HttpReply {
  status: number;
  headers: Headers;
  /** Decompressed. */
  bytes: Buffer;
}

/** The only way out to the network. It follows no redirect, so that every hop comes back through the guard. */
export class HttpClient {
  readonly userAgent: string;
  readonly #settings: Settings;
  readonly #direct: Dispatcher;
  readonly #proxies = new Map<string, Dispatcher>();

  constructor(settings: Settings) {
    const contact = settings.GEOGLEAN_CONTACT;
    this.userAgent = `${PRODUCT_TOKEN}/${VERSION}${contact ? ` (+${contact})` : ""}`;
    this.#settings = settings;
    this.#direct = new Agent({
      factory: (origin) => new Pool(origin, { connect: { lookup: this.#lookupFor(new URL(origin)) } }),
    });
  }

  /** For an address that whoever runs the server gave it, which no editor or page can change. */
  static trusting(url: string, settings: Settings): HttpClient {
    return new HttpClient({ ...settings, GEOGLEAN_ALLOW_HOSTS: [new URL(url).hostname] });
  }

  async send({ url, body, headers, signal, maxBytes, timeLimitMs = TIME_LIMIT_MS }: HttpRequest): Promise<HttpReply> {
    const target = new URL(url);
    const ending = new AbortController();
    const end = (): void => ending.abort(new DOMException("It took too long.", "TimeoutError"));
    const timer = setTimeout(end, timeLimitMs);
    signal?.addEventListener("abort", end);
    let proxy = proxyFor(target, this.#settings);
    try {
      guardUrl(target, this.#settings.GEOGLEAN_ALLOW_HOSTS);
      // A proxy makes the connection itself, so the name can only be checked beforehand.
      const addresses = proxy ? await resolveForProxy(target, this.#settings.GEOGLEAN_ALLOW_HOSTS) : [];
      if (!this.#settings.GEOGLEAN_PROXY && !addresses.every(({ address }) => isPublic(address))) proxy = undefined;
      const response = await fetch(target, {
        method: body === undefined ? "GET" : "POST",
        body,
        headers: { ...headers, "user-agent": this.userAgent },
        redirect: "manual",
        signal: ending.signal,
        dispatcher: proxy ? this.#through(proxy) : this.#direct,
      });
      return {
        status: response.status,
        headers: response.headers,
        bytes: await readCapped(response, target, maxBytes),
      };
    } catch (error) {
      throw explainFault(error, target, timeLimitMs, proxy);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.#direct, ...this.#proxies.values()].map((dispatcher) => dispatcher.destroy()));
  }

  #through({ url: uri, setting }: ChosenProxy): Dispatcher {
    if (!/^https?:$/.test(URL.parse(uri)?.protocol ?? ""))
      throw new FetchError(`${setting} must be an HTTP proxy, such as http://proxy.example.org:3128.`, {
        wholeHost: true,
      });
    if (!this.#proxies.has(uri)) this.#proxies.set(uri, new ProxyAgent({ uri, proxyTunnel: false }));
    return this.#proxies.get(uri) as Dispatcher;
  }

  #lookupFor(origin: URL): LookupFunction {
    return (_hostname, _options, callback) => {
      resolveGuarded(origin, this.#settings.GEOGLEAN_ALLOW_HOSTS).then(
        (addresses) => callback(null, addresses),
        (error) => callback(error, []),
      );
    };
  }
}

/** Where a reply sends its reader, if it is a redirect. */
export function redirectOf(reply: HttpReply, url: string): string | undefined {
  const location = [301, 302, 303, 307, 308].includes(reply.status) ? reply.headers.get("location") : null;
  // A header's bytes arrive as one character each. Escaped, they are what the site wrote, in whatever encoding.
  const escaped = location?.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
  return escaped ? URL.parse(escaped, url)?.href : undefined;
}

async function readCapped(response: Response, url: URL, maxBytes = MAX_PAGE_BYTES): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let [size, limit] = [0, maxBytes];
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > limit && limit === MAX_PAGE_BYTES) limit = limitOf(Buffer.concat(chunks, 2048));
    if (size > limit) {
      throw new FetchError(`${url.origin}${url.pathname} is larger than the limit of ${limit / MEGABYTE} MB.`);
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** For what is larger than a page may be. A Word file begins as any zip does. */
function limitOf(start: Buffer): number {
  if (startsLikeSitemap(start)) return MAX_SITEMAP_BYTES;
  return documentFormatOf(start) || formatOfBytes(start) === "zip" ? MAX_DOCUMENT_BYTES : MAX_PAGE_BYTES;
}
