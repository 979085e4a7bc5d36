import { beforeAll, describe, expect, test } from "vitest";
import { worldX, worldY } from "../../server/formats/tiles/vector-tile.ts";
import { hasBrowser } from "../support/browser.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { importInto } from "../support/imports.ts";
import { downloaded, openApp, wcagViolations } from "../support/screens.ts";
import { serviceOn } from "../support/service.ts";
import { addLots, at, collectionOf, polygon, ring, WORKS } from "../support/shapes.ts";
import { addAreas } from "../support/wards.ts";

const TILE_PX = 512;

/** Clicks a point of the town, once the map is at rest. The camera is in the page's address. */
async function clickAt(page, [lon, lat]) {
  await page.locator('.maplibregl-map[aria-busy="false"]').waitFor();
  const [zoom, middleLat, middleLon] = new URL(page.url()).hash.slice(1).split("/").map(Number);
  const { x, y, width, height } = await page.locator("canvas").boundingBox();
  const scale = TILE_PX * 2 ** zoom;
  await page.mouse.click(
    x + width / 2 + (worldX(lon) - worldX(middleLon)) * scale,
    y + height / 2 + (worldY(lat) - worldY(middleLat)) * scale,
  );
}

describe.skipIf(!hasBrowser)("shapes on the map", () => {
  const service = serviceOn(ANY_DATABASE);
  beforeAll(async () => {
    await addAreas(service);
    await addLots(service);
    await importInto(service, "works", collectionOf({ ...WORKS, Pond: polygon(ring(4, 4, 0.8)) }), {
      file: "works.geojson",
    });
    await importInto(service, "cases", [{ name: "Porch", address: "12 Mill Rd" }]);
  });

  test("a line or a polygon is picked wherever it is clicked, and those that overlap are listed", async () => {
    const page = await openApp(`${service.url}/?layers=works#15/42.304/-71.093`);
    const details = page.getByRole("complementary", { name: "Details" });
    await clickAt(page, at(7, 6.25));
    await details.getByRole("heading", { name: "Lane" }).waitFor();
    await clickAt(page, at(4.4, 4.4));
    await details.getByRole("button", { name: "Pond" }).waitFor();
    await details.getByRole("button", { name: "Park" }).click();
    await details.getByRole("heading", { name: "Park" }).waitFor();
    await clickAt(page, at(2.5, 2.5));
    await details.waitFor({ state: "detached" });

    await page.getByRole("button", { name: "Export", exact: true }).click();
    await page.getByRole("radio", { name: "Only pins" }).check();
    const { text } = await downloaded(page, page.getByRole("button", { name: "Download" }));
    expect(text).not.toMatch(/Polygon|LineString/);
  });

  test("from a feature, its abutters are listed, changed and downloaded", async () => {
    const [{ id }] = (await service.api.get("/layers/cases.geojson")).features;
    const page = await openApp(`${service.url}/?layers=cases&layer=cases&feature=${id}`);
    await page.getByRole("region", { name: "Location" }).getByRole("button", { name: "Abutters" }).click();
    const panel = page.getByRole("complementary", { name: "Abutters" });
    const shows = (text) => panel.getByRole("status").getByText(text).waitFor();
    await shows("3 parcels, and 2 owners");
    await panel.getByText("No owner is on file for 1 parcel.").waitFor();

    await clickAt(page, at(3.5, 0.1));
    await shows("2 parcels, and 1 owner");
    await panel.getByLabel("The id of a parcel to add").fill("7-99");
    await page.keyboard.press("Enter");
    await panel.getByText("No lot has the id 7-99.").waitFor();
    await panel.getByLabel("The id of a parcel to add").fill("007-0020");
    await page.keyboard.press("Enter");
    await shows("3 parcels, and 2 owners");
    await page.reload();
    await panel.getByRole("checkbox", { name: /^7-20/, checked: true }).waitFor();
    await panel.getByRole("checkbox", { name: /^7-4/, checked: false }).waitFor();
    expect(await wcagViolations(page)).toEqual([]);

    await panel.getByRole("button", { name: "Download" }).click();
    const labels = await downloaded(page, page.getByRole("menuitem", { name: /Avery 5160/ }));
    expect([labels.name, labels.text.slice(0, 4)]).toEqual([
      expect.stringMatching(/^Abutters of 12 Mill Rd.*pdf$/),
      "%PDF",
    ]);
  });
});
