import { pathToFileURL } from "node:url";
import { type Browser, chromium } from "playwright-core";
import type { CookieJar } from "tough-cookie";
import { MEGABYTE, packageFile } from "../../lib/files.ts";
import { withScratchFolder } from "../../lib/held-files.ts";
import { GeogleanError, messageOf } from "../../model/errors.ts";
import { FetchError } from "../../model/source/fetch-error.ts";
import type { FetchedPage } from "../../model/source/page-request.ts";
import { MAX_PAGE_BYTES } from "../../page/page.ts";
import { findChromium } from "../find-chromium.ts";
import { type Send, Traffic } from "./traffic.ts";
import { TIME_LIMIT_MS, type Unfolded, Unfolder, type Unfolding } from "./unfold.ts";

// For a page whose script never returns.
const GRACE_MS = 30_000;
// The browser has no way out of its own. Whatever it wants is fetched by `send`, behind the guard.
const NO_NETWORK = [
  "--host-resolver-rules=MAP * ~NOTFOUND",
  "--proxy-server=http://no-network.invalid",
  "--proxy-bypass-list=<-loopback>",
  "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--disable-quic",
];
// It is compiled apart, with the browser's types.
const AGENT_URL = pathToFileURL(packageFile("dist/crawl/render/in-page/install-agent.js")).href;

export interface Rendering extends Unfolding {
  chromium?: string;
  userAgent: string;
  /** Those that the site has set so far, which its scripts may read. */
  cookies: CookieJar;
  /** Closes the browser at once. */
  signal?: AbortSignal;
  send: Send;
}

/** Runs a fetched page's scripts, and gives it in as many states as it takes to hold all its records. */
export function renderPage(fetched: FetchedPage, how: Rendering): Promise<FetchedPage> {
  return withScratchFolder("browser", async (scratch) => {
    const { views, cutShort, nextUrl } = await unfoldIn(await launch(how.chromium, scratch), fetched, how);
    const parts = views.map((view) => Buffer.from(view));
    const bytes = Buffer.concat(parts);
    if (bytes.length > MAX_PAGE_BYTES) {
      throw new FetchError(`${fetched.url} renders to more than the limit of ${MAX_PAGE_BYTES / MEGABYTE} MB.`);
    }
    const starts = [0];
    for (const { length } of parts.slice(0, -1)) starts.push((starts.at(-1) ?? 0) + length);
    const link = nextUrl ? `<${nextUrl}>; rel="next"` : fetched.headers.link;
    return { ...fetched, bytes, headers: { contentType: "text/html; charset=utf-8", link, cutShort, views: starts } };
  });
}

async function unfoldIn(browser: Browser, fetched: FetchedPage, how: Rendering): Promise<Unfolded> {
  const close = (): Promise<void> => browser.close();
  const timer = setTimeout(close, TIME_LIMIT_MS + GRACE_MS);
  how.signal?.addEventListener("abort", close);
  const traffic = new Traffic(fetched, how.send);
  try {
    how.signal?.throwIfAborted();
    const context = await browser.newContext({
      userAgent: how.userAgent,
      serviceWorkers: "block",
      acceptDownloads: false,
    });
    const cookies = await how.cookies.getCookies(fetched.url, { http: false });
    await context.addCookies(cookies.map(({ key, value }) => ({ name: key, value, url: new URL(fetched.url).origin })));
    await context.addInitScript((await import(AGENT_URL)).installAgent);
    // A route fails only when its tab has closed, and then nothing waits for it.
    await context.route("**/*", (route) => traffic.answer(route).catch(() => {}));
    await context.routeWebSocket(/./, (socket) => socket.close());
    const tab = await context.newPage();
    await tab.goto(fetched.url, { timeout: 0 });
    return await new Unfolder(tab, traffic, how).unfold();
  } catch (error) {
    if (error instanceof GeogleanError) throw error;
    const cause = browser.isConnected()
      ? messageOf(error).split("\n")[0]
      : "it ran out of time, or the browser stopped";
    throw new FetchError(`${fetched.url} could not be rendered: ${cause}.`);
  } finally {
    clearTimeout(timer);
    await Promise.all([close(), traffic.stop()]);
  }
}

/** Chromium leaves files of its own in the temporary folder, so it gets one that is removed after it. */
async function launch(configured: string | undefined, scratch: string): Promise<Browser> {
  const executablePath = findChromium(configured);
  if (!executablePath)
    throw new FetchError("This source needs a browser. Install Chromium, Chrome or Edge, or set GEOGLEAN_CHROMIUM.");
  // Chromium cannot sandbox itself under root.
  const chromiumSandbox = process.getuid?.() !== 0;
  const env = { ...process.env, TMPDIR: scratch, TEMP: scratch, TMP: scratch };
  return chromium.launch({
    executablePath,
    args: NO_NETWORK,
    chromiumSandbox,
    env,
    handleSIGINT: false,
    handleSIGTERM: false,
  });
}
