import { beforeAll, describe, expect, test } from "vitest";
import { hasBrowser } from "../support/browser.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { importInto } from "../support/imports.ts";
import { doorAt, shops } from "../support/northby.ts";
import { coloursOn, downloaded, openApp, wcagViolations } from "../support/screens.ts";
import { PATIENTLY, serviceOn } from "../support/service.ts";
import { addAreas } from "../support/wards.ts";

const MARKUP = "<b>Bold</b> ]]> <img src=x onerror=alert(1)>";
const SUITES = Array.from({ length: 12 }, (_, n) => ({ name: n ? `Suite ${n}` : MARKUP, address: "77 Dock St" }));
const LISTED = [...shops(600), ...SUITES, { name: "Lost", address: "3 Nowhere Ln" }].map((shop, n) => ({
  ...shop,
  kind: n % 3 ? "Food" : "Health",
}));
const AT_THE_SUITES = `#19/${doorAt(77, 4).toReversed().join("/")}`;

describe.skipIf(!hasBrowser)("the Map screen", () => {
  const service = serviceOn(ANY_DATABASE);
  const pinsDrawn = (page) => expect.poll(async () => (await coloursOn(page)).pins, PATIENTLY).toBeGreaterThan(0);

  beforeAll(async () => {
    await addAreas(service);
    await importInto(service, "shops", LISTED.slice(100), { key: "name" });
    await importInto(service, "shops", LISTED, { key: "name" });
  });

  test("at phone width, twelve listings at a door are one marker, and their text stays text", async () => {
    const page = await openApp(`${service.url}/${AT_THE_SUITES}`, { width: 375, height: 700 });
    await pinsDrawn(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
    await page.locator("canvas").click();
    const details = page.getByRole("complementary", { name: "Details" });
    await details.getByText("Shops: 12 listings").waitFor();
    await details.getByRole("button", { name: MARKUP }).click();
    await details.getByRole("list", { name: "Evidence" }).getByText("have this address").waitFor();
    await details.getByRole("region", { name: "History" }).waitFor();
    expect(await page.locator("img[src=x]").count()).toBe(0);
    expect(await wcagViolations(page)).toEqual([]);
  });

  test("the table sorts and scrolls by keyboard, the URL holds the view, and the export is filtered", async () => {
    const page = await openApp(`${service.url}/?layer=shops`);
    const table = page.getByRole("region", { name: "Table" });
    await page.getByRole("button", { name: "1 without a pin" }).click();
    await table.getByText("3 Nowhere Ln").waitFor();
    await page.getByRole("combobox", { name: "Rows" }).click();
    await page.getByRole("option", { name: "All rows" }).click();
    await table.getByText("613 rows").waitFor();
    await table.getByRole("button", { name: "Name" }).click();
    await table.getByRole("grid").press("End");
    await table.getByText("Suite 9", { exact: true }).waitFor();

    await page.getByRole("combobox", { name: "Colour by" }).click();
    await page.getByRole("option", { name: "Kind" }).click();
    await page.getByRole("list", { name: "Colours of Kind" }).getByRole("button", { name: "Health" }).click();
    await page.getByLabel("Search the listings").fill("suite");
    await table.getByText("3 rows", { exact: true }).waitFor();
    await page.reload();
    await table.getByText("3 rows", { exact: true }).waitFor();
    expect(await wcagViolations(page)).toEqual([]);

    await table.getByRole("button", { name: "Export rows" }).click();
    await page.getByRole("radio", { name: "CSV" }).check();
    expect(await wcagViolations(page)).toEqual([]);
    const { text } = await downloaded(page, page.getByRole("button", { name: "Download" }));
    expect(text.match(/Suite \d+/g).sort()).toEqual(["Suite 3", "Suite 6", "Suite 9"]);
  });

  test("an address is found, an area drawn, the past shown, and the layer's addresses offered", async () => {
    const page = await openApp(`${service.url}/?layer=shops`);
    const card = page.getByRole("region", { name: "Shops", exact: true });
    await page.getByLabel("Go to an address").fill("77 dock");
    await page.getByRole("option", { name: "77 Dock St" }).click();
    await page.waitForURL(/#1[6-9]/);
    await page.getByRole("button", { name: "Draw an area" }).click();
    const { width, height } = await page.locator("canvas").boundingBox();
    for (const [x, y] of [
      [-6, -6],
      [40, -6],
      [-6, 40],
    ].map(([x, y]) => [width / 2 + x, height / 2 + y])) {
      await page.locator("canvas").click({ position: { x, y } });
    }
    await page.getByRole("button", { name: "Finish" }).click();
    await card.getByText(/^1\d of 612 pins/).waitFor();
    await page.getByRole("button", { name: "Remove area" }).click();

    await page.getByRole("button", { name: "Time", exact: true }).click();
    await page.getByRole("slider").press("Home");
    await card.getByText("512 pins").waitFor();
    await card.getByText("Heat map").click();
    await card.getByRole("button", { name: "Use this layer" }).click();
    expect(await page.getByRole("textbox", { name: "OGC API Features" }).inputValue()).toContain(`${service.url}/ogc`);
    expect(await wcagViolations(page)).toEqual([]);
  });

  test("a layer can be embedded with no menu", async () => {
    const page = await openApp(`${service.url}/embed?layers=shops`);
    await pinsDrawn(page);
    expect(await page.getByRole("navigation").count()).toBe(0);
    expect(await wcagViolations(page)).toEqual([]);
  });
});
