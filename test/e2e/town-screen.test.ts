import { readFileSync } from "node:fs";
import proj4 from "proj4";
import { describe, expect, test } from "vitest";
import { hasBrowser } from "../support/browser.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { doorAt, doorsCsv, TOWN } from "../support/northby.ts";
import { openApp, wcagViolations } from "../support/screens.ts";
import { PATIENTLY, serviceOn } from "../support/service.ts";
import { addTownFiles, dropTownFiles, fileOf, loadTown, townFilesRead, tryAddress } from "../support/town-steps.ts";

describe.skipIf(!hasBrowser)("the Town screen", () => {
  const service = serviceOn(ANY_DATABASE, {}, { empty: true });
  const stored = async () => (await service.api.get("/api/reference")).layers;

  test("takes an empty installation from dropped files to matched addresses", async () => {
    await service.api.post("/api/imagery/remove", { name: "USGS" });
    const page = await openApp(service.url);
    const shows = (text, within = page) => within.getByText(text).first().waitFor();
    await page.getByRole("heading", { name: "Set up your town" }).waitFor();
    expect(await wcagViolations(page)).toEqual([]);

    const files = [fileOf("doors.csv", `${doorsCsv()}\n,Mill Rd,-71.1,42.3`), fileOf("broken.geojson", "{")];
    await loadTown(page, TOWN, files, async () => {
      await shows("1 file will not be added");
      await page.getByRole("button", { name: /^doors.csv/ }).click();
      await shows("1 row: no house number");
      expect(await page.getByLabel("Meaning of NUMBER").inputValue()).toBe("number");
      expect(await wcagViolations(page)).toEqual([]);
      expect(await stored()).toEqual([]);
    });
    expect(await stored()).toMatchObject([{ name: "doors.csv", role: "doors", entryCount: 1000 }]);
    await page.getByRole("button", { name: "Leave out broken.geojson" }).click();

    const result = await tryAddress(page, "12 mill road");
    await shows("12 Mill Rd", result);
    await shows("Score, out of 1", result);
    await page.locator(".maplibregl-marker").waitFor();

    // A file in another projection, whose guessed name column is the wrong one.
    const [x, y] = proj4("WGS84", "+proj=utm +zone=19 +datum=WGS84", doorAt(50, 1));
    await dropTownFiles(page, [fileOf("sites.csv", `NAME,KNOWN_AS,X,Y\nFacility Seven,<b>Heron</b> Hall,${x},${y}`)]);
    await page.getByRole("button", { name: /^sites.csv/ }).click();
    await page.getByLabel("Coordinate system").fill("32618");
    await page.keyboard.press("Enter");
    await shows("Lies far from the town");
    await page.getByLabel("Coordinate system").fill("32619");
    await page.keyboard.press("Enter");
    await page.getByText("Lies far from the town").waitFor({ state: "detached" });
    await shows("<b>Heron</b> Hall");
    await page.getByLabel("Meaning of KNOWN_AS").selectOption("name");
    await townFilesRead(page);
    await addTownFiles(page);
    expect((await stored())[1]).toMatchObject({ role: "places", columns: { name: "KNOWN_AS" } });

    await page.getByRole("button", { name: "Remove sites.csv" }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
    await expect.poll(stored, PATIENTLY).toHaveLength(1);

    await shows("Unmatched", await tryAddress(page, "12 Route 9"));
    await page.getByRole("tab", { name: "Aliases" }).click();
    await page.getByLabel("People write").fill("Route 9");
    await page.getByLabel("It means").fill("Nowhere Lane");
    await page.keyboard.press("Enter");
    await shows("Nowhere Lane", page.getByRole("alert"));
    await page.getByLabel("It means").fill("Mill Rd");
    await page.keyboard.press("Enter");
    await shows("12 Mill Rd", result);
    expect(await wcagViolations(page)).toEqual([]);

    await page.getByRole("tab", { name: "Geocode a table" }).click();
    await page
      .getByLabel("Drop a table")
      .setInputFiles(fileOf("permits.csv", "Owner,Address\nAnn,14 Route 9\nBo,3 Lost Ln"));
    const download = page.waitForEvent("download");
    await page.getByRole("button", { name: "Geocode and download" }).click();
    expect(readFileSync(await (await download).path(), "utf8")).toContain(
      `Ann,14 Route 9,matched,door,${doorAt(14, 0)}`,
    );
    await shows("2 rows, 1 with a pin");
    expect(await wcagViolations(page)).toEqual([]);
  });
});
