import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { areasOf } from "../support/areas.ts";
import { hasBrowser } from "../support/browser.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { folderWith } from "../support/folder.ts";
import { importInto } from "../support/imports.ts";
import { downloaded, openApp, wcagViolations } from "../support/screens.ts";
import { PATIENTLY, serviceOn } from "../support/service.ts";

const service = serviceOn(ANY_DATABASE);

test.skipIf(!hasBrowser)("licences near a school are listed, counted by ward, and downloaded", async () => {
  const wards = folderWith({ "wards.geojson": areasOf({ 1: [-71.101, -71.09505], 2: [-71.09505, -71.079] }, "WARD") });
  await service.api.upload("/api/reference", [join(wards, "wards.geojson")], {});
  await service.api.post("/api/imagery/remove", { name: "USGS" });
  const licences = [40, 48, 60, 190].map((number) => ({ name: `Bar ${number}`, address: `${number} Mill Rd` }));
  await importInto(service, "licences", licences);
  await importInto(service, "schools", [{ name: "Mill School", address: "50 Mill Rd" }]);

  const page = await openApp(`${service.url}/?layer=licences&table=all`);
  const drawn = page.waitForResponse(/api\/areas\/wards/);
  await page.getByRole("group", { name: "Areas on the map" }).getByText("Wards").click();
  expect((await drawn).status()).toBe(200);
  await page.getByRole("button", { name: "Near another layer" }).click();
  await page.getByLabel("Near a feature of").selectOption("schools");
  await page.getByLabel("Within").fill("300");
  await page.getByRole("button", { name: "Done" }).click();
  await page.getByText("300 ft of Schools").waitFor();
  await expect.poll(() => page.getByText("Mill School").count(), PATIENTLY).toBe(3);

  await page.getByRole("button", { name: "Count its records" }).click();
  const rows = page.getByRole("table").locator("tbody tr");
  const figures = async () => (await rows.allInnerTexts()).map((row) => row.trim().replace(/\s+/g, " "));
  await expect.poll(figures, PATIENTLY).toEqual(["All 3", "1 2", "2 1"]);
  expect(await wcagViolations(page)).toEqual([]);
  await page.getByRole("button", { name: "Download", exact: true }).click();
  const { text } = await downloaded(page, page.getByRole("menuitem", { name: "The records counted, as CSV" }));
  const records = parse(text, { columns: true, bom: true }).map(
    (row) => `${row.name} ${row.counted_area} ${row.near_name}`,
  );
  expect(records.sort()).toEqual(["Bar 40 1 Mill School", "Bar 48 1 Mill School", "Bar 60 2 Mill School"]);
});
