// The screens and dialogs that no other test checks for accessibility, each reached with the keyboard.
import { beforeAll, describe, expect, test } from "vitest";
import { PASSWORD } from "../support/accounts.ts";
import { hasBrowser } from "../support/browser.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { pagedAnswer, shops } from "../support/northby.ts";
import { openApp, signInAs, wcagViolations } from "../support/screens.ts";
import { PATIENTLY, serviceOn } from "../support/service.ts";
import { addAreas } from "../support/wards.ts";

const CLOSE = "Escape";
const CONTROLS = ["button", "tab", "menuitem"];
const DIALOG = '[role="dialog"]';
const EDITS = ["Merge spellings", "Hide records", "Add a record"];

/** Each address, and the names of the controls to press there. */
const TOUR = {
  "/?layers=shops&layer=shops": [
    ...EDITS.flatMap((edit) => ["Edit the layer", edit, CLOSE]),
    ...["Near another layer", CLOSE, "Time"],
  ],
  "/sources/shops": [
    ...["Settings", "Pages", "Records", "Alerts", CLOSE],
    ...["More actions", "Put back earlier settings", CLOSE],
  ],
  "/teach?source=shops": ["Another page", CLOSE, "Options for name"],
  "/town": ["Add from a link", CLOSE, "Remove wards.geojson", CLOSE, "Aliases"],
  "/accounts": [
    ...["Add a person", CLOSE, "Read tokens", /^Shops: \d+ fields/, CLOSE, "Public layers", "Audit log"],
    ...["Account: admin", "Change password", CLOSE],
  ],
};

describe.skipIf(!hasBrowser)("by keyboard", () => {
  const service = serviceOn(ANY_DATABASE);
  beforeAll(() => addAreas(service));

  test("every dialog opens, meets WCAG 2.1 AA, and gives the focus back; Review's letter keys switch off", async () => {
    const lost = ["1 Nowhere Rd", "2 Nowhere Rd"].map((address) => ({ name: address, address }));
    const site = await service.site(pagedAnswer([...shops(4), ...lost]));
    await (await service.source(site, { name: "shops" })).crawl();
    await service.api.post("/api/users", { name: "admin", password: PASSWORD });
    await service.api.post("/api/tokens", { name: "QGIS", layers: ["shops"] });
    const page = await openApp(`${service.url}/review`);
    await page.getByText("Sign in to geoglean").waitFor();
    expect.soft(await wcagViolations(page), "signing in").toEqual([]);
    await signInAs(page, "admin");

    await page.getByRole("switch", { name: /^Single-key shortcuts/ }).press("Space");
    const first = page.getByRole("button", { name: /^1 Nowhere Rd/ });
    await first.press("o");
    await first.press("ArrowDown");
    expect(await page.getByRole("button", { name: "Out of town" }).getAttribute("aria-pressed")).toBe("false");
    await page.keyboard.press("Enter");
    await page.getByRole("heading", { name: "2 Nowhere Rd" }).waitFor();

    for (const [path, steps] of Object.entries(TOUR)) {
      await page.goto(service.url + path);
      for (const step of steps) await (step === CLOSE ? close(page) : press(page, step));
    }

    // A page at 400% zoom is this wide.
    await page.setViewportSize({ width: 320, height: 640 });
    const overflows = await page
      .locator("html, header nav, main")
      .evaluateAll((parts) => parts.map((part) => part.scrollWidth - part.clientWidth));
    expect(overflows).toEqual([0, 0, 0]);
  });
});

async function press(page, name) {
  const dialog = page.locator(DIALOG);
  const within = (await dialog.count()) ? dialog : page;
  const control = CONTROLS.map((role) => within.getByRole(role, { name, exact: true })).reduce((a, b) => a.or(b));
  // The arrow keys reach tabs and a menu's items. Tab must reach the rest.
  const isReached = await control.evaluate((element) => element.tabIndex >= 0 || /tab|menuitem/.test(element.role));
  expect.soft(isReached, `reaching ${name}`).toBe(true);
  await control.press("Enter");
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  await page.locator(".mantine-Loader-root:visible").first().waitFor({ state: "hidden" });
  const opened = page.locator(`${DIALOG}, [role="menu"]`);
  const part = (await opened.count()) ? `${DIALOG}, [role="menu"]` : "main";
  expect.soft(await wcagViolations(page, part), String(name)).toEqual([]);
}

async function close(page) {
  await page.keyboard.press(CLOSE);
  await page.locator(DIALOG).waitFor({ state: "hidden" });
  await expect.poll(() => page.evaluate(() => document.activeElement.tagName), PATIENTLY).not.toBe("BODY");
}
