import { describe, expect, test } from "vitest";
import { hasBrowser } from "../support/browser.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { shops } from "../support/northby.ts";
import { openApp, wcagViolations } from "../support/screens.ts";
import { searchSite } from "../support/search-site.ts";
import { PATIENTLY, serviceOn } from "../support/service.ts";
import { teacherAt } from "../support/teaching.ts";
import { addAreas } from "../support/wards.ts";

describe.skipIf(!hasBrowser)("a search form on the Teach screen", () => {
  const service = serviceOn(ANY_DATABASE);

  test("is filled in once with a list of ZIP codes, becomes a layer, and is there when it is taught again", async () => {
    await addAreas(service);
    const site = await service.site(searchSite({ byZip: { "01001": shops(5), "01002": shops(2, 5) } }));
    const page = await openApp(`${service.url}/teach`);
    const teacher = teacherAt(page);
    await teacher.open(`${site.url}/find.aspx`);
    await page.getByRole("button", { name: "Fill in its search form" }).waitFor();
    await teacher.site.getByLabel("ZIP code").click({ force: true });
    await page.getByLabel("Kind of licence").selectOption({ label: "Pharmacy" });
    await page.getByLabel("Search once for each value of").selectOption({ label: "ZIP code" });
    await page.getByLabel("Values of ZIP code").fill("01001, 01002, 01003");
    expect(await wcagViolations(page)).toEqual([]);
    await teacher.press("Search");
    await teacher.click("Shop 0", shops(1)[0].address);
    await teacher.expectFigures("3 records 3 pins 100% matched");
    await page.getByRole("button", { name: "Name and save" }).click();
    await teacher.paging.getByText("The next pages work").waitFor();
    await page.getByRole("button", { name: "Save and run now" }).click();
    await page.waitForURL(/\/sources\/./);
    const features = async () => (await service.api.get("/layers/licence-lookup.geojson")).features.length;
    await expect.poll(features, PATIENTLY).toBe(7);

    await page.goto(`${service.url}/teach?source=licence-lookup`);
    await page.getByRole("button", { name: "Change the search · 3 values" }).click();
    expect(await page.getByLabel("Values of ZIP code").inputValue()).toBe("01001\n01002\n01003");
    expect(await page.getByLabel("Kind of licence").inputValue()).toBe("ph");
  });
});
