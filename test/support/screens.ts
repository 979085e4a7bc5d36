import { readFileSync } from "node:fs";
import axe from "axe-core";
import sharp from "sharp";
import { expect, onTestFinished } from "vitest";
import { PASSWORD } from "./accounts.ts";
import { launchBrowser } from "./browser.ts";
import { atFileEnd } from "./file-end.ts";

const PATIENCE_MS = Number(process.env.TEST_PATIENCE_MS ?? 60_000);

const WCAG_AA = {
  runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"],
  // axe-core leaves these out unless asked, though screen readers and voice control need them.
  rules: { "aria-dialog-name": { enabled: true }, "label-content-name-mismatch": { enabled: true } },
  iframes: false,
  resultTypes: ["violations"],
};

let browser;

/** A file's tests share one browser, which then compiles the map's shaders once. Each has a context of its own. */
function sharedBrowser() {
  if (!browser) {
    browser = launchBrowser();
    atFileEnd(async () => {
      const closing = browser;
      browser = undefined;
      await (await closing).close();
    });
  }
  return browser;
}

/** Opens the app for one test, which fails if the page throws. */
export async function openApp(url, viewport = { width: 1280, height: 760 }, options = {}) {
  const context = await (await sharedBrowser()).newContext({ viewport, reducedMotion: "reduce", ...options });
  const page = await context.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  onTestFinished(async () => {
    await context.close();
    expect(errors).toEqual([]);
  });
  page.setDefaultTimeout(PATIENCE_MS);
  await page.goto(url);
  return page;
}

/** Fills in the sign-in form that the page shows, and waits until it has gone. */
export async function signInAs(page, name) {
  const form = page.locator("form", { hasText: "Sign in to geoglean" });
  await form.getByLabel("Name").fill(name);
  await form.getByRole("textbox", { name: "Password" }).fill(PASSWORD);
  await form.getByRole("button", { name: "Sign in" }).click();
  await form.waitFor({ state: "detached" });
}

/** What axe-core finds against WCAG 2.1 AA on the screen as it stands. A foreign page in a frame is not ours to judge. */
export async function wcagViolations(page, within = "html") {
  if (!(await page.evaluate("window.axe !== undefined"))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate((args) => window.axe.run(...args), [within, WCAG_AA]);
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html.slice(0, 160)} ${node.failureSummary}`),
  );
}

/** Clicks something, and gives the file that it saves. */
export async function downloaded(page, control) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}

/** How many of the map's pixels have the colour of the first or second layer, and what share are imagery's greens. */
export async function coloursOn(page) {
  const pixels = await sharp(await page.locator("canvas").screenshot())
    .removeAlpha()
    .raw()
    .toBuffer();
  let [pins, green] = [0, 0];
  for (let at = 0; at < pixels.length; at += 3) {
    const [r, g, b] = [pixels[at], pixels[at + 1], pixels[at + 2]];
    if (r === 255 && ((g === 212 && b === 59) || (g === 92 && b === 138))) pins++;
    else if (g > r && g > b + 20 && g < 160) green++;
  }
  return { pins, green: green / (pixels.length / 3) };
}
