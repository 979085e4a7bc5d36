import { LRUCache } from "lru-cache";
import { HttpClient, type HttpReply, MAX_REDIRECTS, redirectOf } from "../../crawl/http-client.ts";
import type { TileAddress } from "../../formats/tiles/vector-tile.ts";
import { ancestorOf } from "../../imagery/grid.ts";
import { asPicture, type Picture, stretch } from "../../imagery/stretch.ts";
import { tileUrl } from "../../imagery/tile-url.ts";
import { MEGABYTE } from "../../lib/files.ts";
import type { Settings } from "../../model/settings.ts";
import { FetchError } from "../../model/source/fetch-error.ts";
import type { TileService } from "../../model/town/imagery.ts";
import { decodeText } from "../../page/decode.ts";

const CACHE_BYTES = 64 * MEGABYTE;
const CACHE_MS = 3_600_000;
const TIME_LIMIT_MS = 15_000;
/** For this long after a host has not answered, its tiles fail at once, and hold up nothing else on the page. */
const REST_MS = 10_000;
/** Stretched over more levels than this, a tile is a few pixels of one colour. */
const MAX_STRETCH_LEVELS = 6;

/** Fetches from imagery services, under the crawler's guard against private addresses. */
export class ImageryRelay {
  readonly #client: HttpClient;
  readonly #silent = new LRUCache<string, FetchError>({ max: 100, ttl: REST_MS });
  readonly #tiles = new LRUCache<string, { picture?: Picture }>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ picture }, url) => url.length + (picture?.bytes.length ?? 0),
    ttl: CACHE_MS,
    ignoreFetchAbort: true,
    fetchMethod: async (url) => ({ picture: await this.#fetchPicture(url) }),
  });

  constructor(settings: Settings) {
    this.#client = new HttpClient(settings);
  }

  /** The service's own tile or, where its detail ends sooner, a part of the nearest one above. A trial asks afresh. */
  async tile(service: TileService, tile: TileAddress, isTrial = false): Promise<Picture | undefined> {
    if (isTrial) this.#silent.clear();
    const start = Math.min(tile.z, service.maxZoom);
    for (let zoom = start; zoom >= Math.max(start - MAX_STRETCH_LEVELS, 0); zoom--) {
      const url = tileUrl(service, ancestorOf(tile, zoom));
      const picture = url && (await this.#tiles.fetch(url, { forceRefresh: isTrial }))?.picture;
      if (picture) return stretch(picture, zoom, tile);
    }
    return undefined;
  }

  /** A document. A service that does not know the request may answer with any status, so only a refusal fails. */
  async read(url: string): Promise<string> {
    const reply = await this.#get(url);
    if ([401, 403].includes(reply.status)) throw refusal(url, reply);
    return decodeText(reply.bytes);
  }

  close(): Promise<void> {
    return this.#client.close();
  }

  async #fetchPicture(url: string): Promise<Picture | undefined> {
    const { origin } = new URL(url);
    const silence = this.#silent.get(origin);
    if (silence) throw silence;
    const reply = await this.#get(url).catch((error) => {
      if (error instanceof FetchError && error.circumstances.passing) this.#silent.set(origin, error);
      throw error;
    });
    // A WMTS answers 400 to a tile that is out of its range.
    if ([204, 400, 404].includes(reply.status)) return undefined;
    const picture = reply.status === 200 && (await asPicture(reply.bytes));
    if (!picture) throw refusal(url, reply);
    return picture;
  }

  async #get(start: string): Promise<HttpReply> {
    let url = start;
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const reply = await this.#client.send({ url, timeLimitMs: TIME_LIMIT_MS });
      const target = redirectOf(reply, url);
      if (!target) return reply;
      url = target;
    }
    throw new FetchError(`${new URL(start).host} redirects more than ${MAX_REDIRECTS} times. Check the address.`);
  }
}

/** Names the host alone, since the rest of the address may hold a key. */
function refusal(url: string, { status }: HttpReply): FetchError {
  const { host } = new URL(url);
  if (status === 200)
    return new FetchError(`${host} answered with something other than a picture. Check the address and the layer.`);
  if ([401, 403].includes(status))
    return new FetchError(`${host} refused (${status}). If it needs a key, put that in the address.`);
  return new FetchError(`${host} answered ${status}. Check that the service is up.`, { passing: true });
}
