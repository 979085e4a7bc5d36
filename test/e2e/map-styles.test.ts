import sharp from "sharp";
import { beforeAll, describe, expect, test } from "vitest";
import { hasBrowser } from "../support/browser.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { importInto } from "../support/imports.ts";
import { shops } from "../support/northby.ts";
import { openApp } from "../support/screens.ts";
import { PATIENTLY, serviceOn } from "../support/service.ts";
import { addAreas } from "../support/wards.ts";

const LISTED = shops(1000).map((shop, n) => ({ ...shop, rent: 900 + 7 * (n % 200), lead: (200 - (n % 200)) / 10_000 }));

/** The map alone, once it is at rest. */
async function drawn(page) {
  await page.locator('.maplibregl-map[aria-busy="false"]').waitFor();
  const picture = await page.locator("canvas").screenshot({ style: ".map-tools, .maplibregl-ctrl { display: none }" });
  return sharp(picture).removeAlpha().raw().toBuffer();
}

function shareThatDiffers(a, b) {
  return a.filter((value, at) => Math.abs(value - b[at]) > 24).length / a.length;
}

describe.skipIf(!hasBrowser)("what the map draws", () => {
  const service = serviceOn(ANY_DATABASE);
  beforeAll(async () => {
    await addAreas(service);
    await importInto(service, "shops", LISTED, { key: "name" });
    await importInto(service, "halls", shops(3), { key: "name" });
  });

  test("after each change of style, it is what a fresh page draws for that address", async () => {
    const page = await openApp(`${service.url}/?layers=shops&layer=shops&show.shops=pins#14/42.304/-71.09`, {
      width: 900,
      height: 700,
    });
    const fresh = await page.context().newPage();
    const card = page.getByRole("region", { name: "Shops", exact: true });
    const colourBy = (name) => async () => {
      await page.getByRole("combobox", { name: "Colour by" }).click();
      await page.getByRole("option", { name, exact: true }).click();
      await page.getByRole("list", { name: `Colours of ${name}` }).waitFor();
    };
    const show = (name) => () => card.getByText(name, { exact: true }).click();
    const changes = [colourBy("Rent"), colourBy("Lead"), show("Clusters"), show("Heat map")];
    let before = await drawn(page);
    for (const change of changes) {
      await change();
      await expect.poll(async () => shareThatDiffers(await drawn(page), before), PATIENTLY).toBeGreaterThan(0.001);
      await fresh.goto("about:blank");
      await fresh.goto(page.url());
      const difference = async () => shareThatDiffers(await drawn(page), await drawn(fresh));
      await expect.poll(difference, { ...PATIENTLY, message: page.url() }).toBeLessThan(0.0002);
      before = await drawn(page);
    }
  });

  test("Enter goes to an address before its suggestions have come", async () => {
    const page = await openApp(service.url);
    await page.getByLabel("Go to an address").fill("77 Dock St");
    await page.keyboard.press("Enter");
    await page.waitForURL(/#18\/42\.308\d*\/-71\.092/);
  });

  test("an evening's listings are first seen on the town's day, whatever the browser's zone", async () => {
    await service.context.db.query("update feature_versions set first_seen = '2026-01-01T01:00Z'");
    await importInto(service, "halls", shops(4), { key: "name" });
    const page = await openApp(`${service.url}/?layer=halls&table=all&time=src_first_seen`, undefined, {
      timezoneId: "Asia/Tokyo",
    });
    await page.getByRole("region", { name: "Table" }).getByText("31 Dec 2025, 20:00 EST").first().waitFor();
    const slider = page.getByRole("region", { name: "Time slider" });
    await slider.getByText("Days are counted in America/New_York.").waitFor();
    expect(await slider.getByRole("slider").first().getAttribute("aria-valuetext")).toBe("31 Dec 2025");
  });

  test.each([
    ["layer=halls", ["Halls"], 0],
    ["layer=gone", [], 1],
    ["layers=halls&layers=gone&layer=shops", ["Halls"], 1],
  ])("/embed?%s shows %j", async (query, names, missing) => {
    const page = await openApp(`${service.url}/embed?${query}`);
    await page.getByText("Legend").waitFor();
    expect((await page.getByRole("heading", { level: 2 }).allInnerTexts()).map((text) => text.trim())).toEqual(names);
    expect(await page.getByText("“gone” is not shown").count()).toBe(missing);
  });
});
