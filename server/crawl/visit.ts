import { CookieJar } from "tough-cookie";
import { sendWithCookies } from "./cookies.ts";
import type { HttpClient, HttpReply, HttpRequest } from "./http-client.ts";
import { redirectedRequest } from "./redirects.ts";
import { checkAllowed, fetchRobots, parseRobots, type Robots } from "./robots.ts";

/** A few requests outside any run. Each hop obeys robots.txt, which is read once for each origin. */
export class Visit {
  readonly #client: Pick<HttpClient, "send">;
  readonly cookies = new CookieJar();
  readonly #robots = new Map<string, Promise<Robots>>();

  constructor(client: Pick<HttpClient, "send">) {
    this.#client = client;
  }

  /** Follows redirects, and gives the last reply with its address. */
  async get(first: HttpRequest): Promise<{ url: string; reply: HttpReply }> {
    for (let [request, hops] = [first, 0]; ; hops++) {
      const { origin, protocol } = new URL(request.url);
      if (/^https?:$/.test(protocol)) checkAllowed(await this.#robotsOf(origin), request.url);
      const reply = await sendWithCookies(this.#client, this.cookies, request);
      const next = redirectedRequest(request, reply, hops);
      if (!next) return { url: request.url, reply };
      request = next;
    }
  }

  #robotsOf(origin: string): Promise<Robots> {
    const robots =
      this.#robots.get(origin) ?? fetchRobots(this.#client, origin).then((text) => parseRobots(origin, text));
    this.#robots.set(origin, robots);
    return robots;
  }
}
