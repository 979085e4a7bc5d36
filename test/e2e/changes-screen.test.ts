import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { hasBrowser } from "../support/browser.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { folderWith } from "../support/folder.ts";
import { csvOf, importInto } from "../support/imports.ts";
import { shops } from "../support/northby.ts";
import { downloaded, openApp, wcagViolations } from "../support/screens.ts";
import { serviceOn } from "../support/service.ts";
import { addAreas } from "../support/wards.ts";

describe.skipIf(!hasBrowser)("changes", () => {
  const service = serviceOn(ANY_DATABASE);

  test("a past file is loaded, and what has changed since is listed, opened and downloaded", async () => {
    await addAreas(service);
    const page = await openApp(`${service.url}/import?layer=shops`);
    const button = (name) => page.getByRole("button", { name, exact: true });
    await page.locator("input[type=file]").setInputFiles(join(folderWith({ "old.csv": csvOf(shops(8)) }), "old.csv"));
    await page.getByLabel("If it is a past file, its date").fill("2999-01-01");
    await page.getByText("2999-01-01 is in the future").waitFor();
    await page.getByLabel("If it is a past file, its date").fill("2020-01-01");
    await button("Import 8 rows").click();
    await page.getByText("Shops is on the map").waitFor();
    await importInto(service, "shops", shops(9, 1));

    await page.goto(service.url);
    await button("Changes").click();
    const panel = page.getByRole("complementary", { name: "Changes" });
    await panel.getByRole("button", { name: "2 Added" }).waitFor();
    await panel.getByRole("button", { name: /^Shop 9/ }).click();
    await page.getByRole("heading", { name: "Shop 9" }).waitFor();
    await button("Close the details").click();
    await panel.getByRole("button", { name: "1 Gone" }).click();
    await panel.getByRole("button", { name: /^Shop 0.*Its source dropped it/ }).waitFor();
    expect(await wcagViolations(page)).toEqual([]);

    await button("Download").click();
    const { text } = await downloaded(page, page.getByRole("menuitem", { name: "CSV" }));
    expect(
      text
        .trim()
        .split("\n")
        .map((line) => line.split(",")[1]),
    ).toEqual(["change", "added", "added", "gone"]);
    await panel.getByLabel("Since").fill("2019-01-01");
    await panel.getByRole("button", { name: "9 Added" }).waitFor();
  });
});
