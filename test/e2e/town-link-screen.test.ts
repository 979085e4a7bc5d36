import { expect, test } from "vitest";
import { hasBrowser } from "../support/browser.ts";
import { addressPoints, arcgis } from "../support/data-services.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { TOWN } from "../support/northby.ts";
import { openApp, wcagViolations } from "../support/screens.ts";
import { serviceOn } from "../support/service.ts";

const service = serviceOn(ANY_DATABASE, {}, { empty: true });

test.skipIf(!hasBrowser)("a town is set up from a link, and a held copy of it is accepted", async () => {
  await service.api.post("/api/imagery/remove", { name: "USGS" });
  const table = { rows: addressPoints(40), layers: ["Addresses", "Signs"].map((name, id) => ({ id, name })) };
  const site = await service.site(arcgis(table, { pageSize: 100 }));
  const page = await openApp(service.url);
  const click = (name) => page.getByRole("button", { name, exact: true }).click();
  await page.getByLabel("Town's name").fill(TOWN.name);
  await page.getByLabel("Country").selectOption(TOWN.country);
  await click("Add from a link");
  await page.getByRole("textbox", { name: "Link" }).fill(`${site.url}/arcgis/rest/services/Permits/FeatureServer`);
  await click("Add");
  await page.getByRole("combobox", { name: "Layer" }).selectOption("Addresses");
  await click("Add");
  await page.getByText("40 address points").waitFor();

  table.rows = addressPoints(30);
  await click("Refresh now");
  await page.getByText("lacks 10 of the 40 rows").waitFor();
  expect(await wcagViolations(page)).toEqual([]);
  await click("Accept it");
  await page.getByText("30 address points").waitFor();

  await click("Schedule");
  await page.getByLabel("How often").selectOption("manual");
  await click("Save");
  await page.getByText("Only when started by hand. Loaded").waitFor();
});
