import sharp from "sharp";
import { beforeAll, describe, expect, test } from "vitest";
import { BLUE, RED, sheet } from "../imagery/geotiffs.ts";
import { ogcService, PICTURE, wmsCapabilities } from "../imagery/services.ts";
import { hasBrowser } from "../support/browser.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { openApp, wcagViolations } from "../support/screens.ts";
import { PATIENTLY, serviceOn } from "../support/service.ts";
import { fileOf, tryAddress } from "../support/town-steps.ts";

/** Waits until the share of the map's pixels that are of this colour meets an expectation. */
function shareOf(page, colour) {
  return expect.poll(async () => {
    const pixels = await sharp(await page.locator("canvas").screenshot())
      .resize(50, 50)
      .removeAlpha()
      .raw()
      .toBuffer();
    const isColour = (pixel) => colour.every((value, band) => Math.abs(value - pixels[pixel * 3 + band]) < 20);
    return Array.from({ length: 2500 }, (_, pixel) => pixel).filter(isColour).length / 2500;
  }, PATIENTLY);
}

describe.skipIf(!hasBrowser)("imagery in the browser", () => {
  const service = serviceOn(ANY_DATABASE);
  beforeAll(() => service.api.post("/api/imagery/remove", { name: "USGS" }));

  test("an orthophoto and a WMS layer are added, faded and switched off", async () => {
    const page = await openApp(`${service.url}/imagery`);
    await page.getByText("There is no imagery yet").waitFor();
    await page.getByLabel("Drop the orthophoto's").setInputFiles(fileOf("a.tif", sheet(() => RED).bytes));
    await page.getByRole("textbox", { name: "Attribution" }).fill("<i>Northby</i>");
    expect(await wcagViolations(page)).toEqual([]);
    await page.getByRole("button", { name: "Import", exact: true }).click();
    await page.getByRole("region", { name: "Preview" }).getByText("<i>Northby</i>").waitFor();
    await shareOf(page, RED).toBeGreaterThan(0.5);

    const site = await service.site(ogcService("WMS", wmsCapabilities({ layers: ["a", "b"] })));
    await page.getByRole("tab", { name: "From a service" }).click();
    await page.getByLabel("Address of the service").fill(site.url);
    await page.keyboard.press("Enter");
    await page.getByRole("combobox", { name: "Layer" }).selectOption("Flight b");
    await page.getByRole("button", { name: "Add service" }).click();
    await shareOf(page, BLUE).toBeGreaterThan(0.8);

    await page.getByRole("button", { name: "Background: Flight b" }).press("Enter");
    await page.getByRole("slider", { name: "Opacity" }).press("Home");
    await shareOf(page, BLUE).toBe(0);
    expect(await wcagViolations(page)).toEqual([]);
    await page.getByRole("slider", { name: "Opacity" }).press("End");
    await shareOf(page, BLUE).toBeGreaterThan(0.8);
    await page.getByRole("radio", { name: "Plain map" }).check();
    await shareOf(page, BLUE).toBe(0);
  });

  test("imagery whose last level is 16 is stretched at zoom 18, and its outage leaves a usable map", async () => {
    const site = await service.site(({ path }) => (Number(path.split("/")[1]) <= 16 ? PICTURE : undefined));
    await service.api.post("/api/imagery/services", { url: `${site.url}/{z}/{x}/{y}`, maxZoom: 16 });
    const page = await openApp(`${service.url}/town`);
    const tile = page.waitForResponse(/\/imagery\/.*\/16\//);
    await tryAddress(page, "12 Mill Rd");
    await tile;
    await page.getByRole("button", { name: "Zoom in" }).click();
    await page.locator(".maplibregl-ctrl-scale", { hasText: /^10\sm$/ }).waitFor();
    await shareOf(page, BLUE).toBeGreaterThan(0.8);

    await site.close();
    await (await tryAddress(page, "190 Dock St")).getByText("190 Dock St").waitFor();
    await page.getByText("The imagery is unreachable").waitFor();
    expect(await page.locator(".maplibregl-marker").isVisible()).toBe(true);
  });
});
