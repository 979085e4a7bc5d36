import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { findChromium } from "../../server/crawl/find-chromium.ts";
import { has } from "./needs.ts";

const executablePath = findChromium(process.env.GEOGLEAN_CHROMIUM);

/** Use as `test.skipIf(!hasBrowser)`. */
export const hasBrowser = has("Chromium", executablePath, "Install it, or set GEOGLEAN_CHROMIUM.");

/** The same browser without its own windows, whose making costs a second of processor time for each test. */
const shell = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, "chromium-headless-shell"))
  .find((path) => existsSync(path));

/** A real browser that can reach only loopback. */
export function launchBrowser() {
  return chromium.launch({
    executablePath: process.env.GEOGLEAN_CHROMIUM ? executablePath : (shell ?? executablePath),
    args: ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"],
  });
}
