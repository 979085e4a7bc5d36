import { beforeAll, expect, test } from "vitest";
import { packageFile } from "../../server/lib/files.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { downloaded, openApp, wcagViolations } from "../support/screens.ts";
import { serviceOn } from "../support/service.ts";

const service = serviceOn(ANY_DATABASE);
const permits = (ending) => packageFile(`test/formats/workbooks/permits.${ending}`);

beforeAll(() => service.api.post("/api/imagery/remove", { name: "USGS" }));
const open = (path) => openApp(service.url + path);

test("a sheet and a locale are chosen on the Import screen, and remembered for the newer copy", async () => {
  const page = await open("/import");
  await page.locator("input[type=file]").setInputFiles(permits("xlsx"));
  await page.getByText('The sheet "Old" is left out: hidden.').waitFor();
  await page.getByLabel("Sheet or layer").selectOption("*");
  await page.getByLabel("Locale of numbers and dates").fill("pt-BR");
  await page.getByText("1.500,00").waitFor();
  expect(await wcagViolations(page)).toEqual([]);
  await page.getByRole("button", { name: "Import 4 rows" }).click();
  await page.getByText('The rows are those of "Ward 1", "Ward 2".').waitFor();
  await page.getByText("Permits is on the map").waitFor();

  await page.locator("input[type=file]").setInputFiles(permits("xls"));
  await page.getByRole("combobox", { name: "Layer", exact: true }).fill("fresh");
  await page.getByText("This makes a new layer.").click();
  await page.getByRole("button", { name: "Import as a newer copy of permits" }).waitFor();
  await page.getByRole("button", { name: "Import as a newer copy of permits" }).click();
  await page.getByText("This replaces the 4 records of permits.xlsx").waitFor();
  await page.getByPlaceholder("pt-BR, as last time").waitFor();
  expect(await page.getByLabel("Sheet or layer").inputValue()).toBe("*");
});

test("a sheet is chosen for a table to geocode", async () => {
  const page = await open("/town");
  await page.getByRole("tab", { name: /table|geocode/i }).click();
  await page.getByLabel("Drop a table of addresses").setInputFiles(permits("ods"));
  await page.getByText("Row 6 is left out: a total.").waitFor();
  await page.getByLabel("Sheet or layer").selectOption("Ward 2");
  await page.getByText('The rows are those of "Ward 2".').waitFor();
  const { text } = await downloaded(page, page.getByRole("button", { name: "Geocode and download" }));
  expect(text).toContain("00010,Fish,7 Quay St,06:00,80.00");
});
