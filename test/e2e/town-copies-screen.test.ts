import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { zipSync } from "fflate";
import { beforeAll, describe, expect, test } from "vitest";
import { GREEN, RED, sheet } from "../imagery/geotiffs.ts";
import { addEveryRole } from "../support/accounts.ts";
import { areasOf } from "../support/areas.ts";
import { hasBrowser } from "../support/browser.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { folderWith } from "../support/folder.ts";
import { importInto } from "../support/imports.ts";
import { doorsCsv, shops } from "../support/northby.ts";
import { downloaded, openApp, signInAs, wcagViolations } from "../support/screens.ts";
import { PATIENTLY, serviceOn } from "../support/service.ts";
import { addTownFiles, dropTownFiles, fileOf } from "../support/town-steps.ts";

const park = (name) => Buffer.from(`lon,lat,name\n-71.09,42.301,${name}\n`);

describe.skipIf(!hasBrowser)("slips on the Town, Imagery and Analyse screens", () => {
  const service = serviceOn(ANY_DATABASE);
  const counts = async () =>
    Object.fromEntries(
      (await service.api.get("/api/reference")).layers.map(({ name, entryCount }) => [name, entryCount]),
    );
  const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
  beforeAll(async () => {
    await service.api.post("/api/imagery/remove", { name: "USGS" });
    const files = {
      "wards.geojson": areasOf({ West: [-71.2, -71.09], East: [-71.09, -71] }),
      "zips.geojson": areasOf({ "02130": [-71.2, -71.085], "02131": [-71.085, -71] }, "zip"),
      "city.zip": Buffer.from(zipSync({ "a.csv": park("Ash Park"), "b.csv": park("Birch Park") })),
    };
    const folder = folderWith(files);
    await service.api.upload(
      "/api/reference",
      Object.keys(files).map((name) => join(folder, name)),
      {},
    );
    await importInto(service, "shops", shops(6));
    await importInto(service, "register", [
      { "Licence No": "BL-1", DBA: "Rook Garage", Address: "150 Dock St", Status: "Active" },
      { "Licence No": "BL-2", DBA: "Wren Bakery", Address: "1 Lost Ln", Status: "Active" },
    ]);
  });

  test("a cut-off file is asked about and put back, a table is left out, and the name is corrected", async () => {
    const page = await openApp(`${service.url}/town`);
    await dropTownFiles(page, [fileOf("doors.csv", doorsCsv().split("\n").slice(0, 401).join("\n"))]);
    await button(page, "Add 1 file").click();
    const question = page.getByRole("alert", { name: "Is this a newer copy?" });
    expect(await question.innerText()).toMatch(/lacks 600 of the 1,000 rows[^-]*$/);
    expect(await wcagViolations(page)).toEqual([]);
    await button(page, "Replace the stored one").click();
    await page.getByRole("alert", { name: "The layers were geocoded again" }).waitFor();
    await button(page, "Put back doors.csv").dblclick({ delay: 50 });
    await page.getByRole("region", { name: "Replaced or removed" }).getByText("400 address points").waitFor();
    expect((await counts())["doors.csv"]).toBe(1000);

    await dropTownFiles(page, [
      fileOf("city.zip", zipSync({ "a.csv": park("Aspen Park"), "b.csv": park("Beech Park") })),
    ]);
    await button(page, "Leave out city.zip#b.csv").click();
    await addTownFiles(page);
    await button(page, "Put back city.zip").waitFor();
    expect(await counts()).toMatchObject({ "city.zip#a.csv": 1, "city.zip#b.csv": 1 });

    await page.getByRole("tab", { name: "Name and zone" }).click();
    await page.getByLabel("Town's name").fill("Northbury");
    await page.getByLabel("State or province").fill("Masachusets");
    await service.api.post("/api/reference/town", { timezone: "America/Chicago" });
    await button(page, "Save").click();
    await expect.poll(() => page.getByLabel("State or province").getAttribute("aria-invalid"), PATIENTLY).toBe("true");
    await page.getByLabel("State or province").fill("");
    await button(page, "Save").click();
    await page.getByRole("heading", { name: "Northbury" }).waitFor();
    await page.getByText("MA, United States, in the time zone America/Chicago").waitFor();
    expect(await wcagViolations(page)).toEqual([]);
  });

  test("an orthophoto of another place waits for an answer, through a reload", async () => {
    const page = await openApp(`${service.url}/imagery`);
    const drop = async (bytes, name) => {
      await page.getByLabel("Drop the orthophoto's").setInputFiles(fileOf("flight.tif", bytes));
      await page.getByRole("textbox", { name: "Name" }).fill(name);
      await button(page, "Import").click();
    };
    await drop(sheet(() => RED).bytes, "usgs");
    await page.getByText("This belongs to built-in imagery").waitFor();
    await button(page, "Cancel").click();
    await drop(sheet(() => RED).bytes, "");
    await button(page, "Show flight").waitFor();
    await drop(sheet(() => GREEN, { shift: 2 }).bytes, "flight");
    await page.getByRole("alert", { name: "Replace flight?" }).waitFor();
    await page.reload();
    await button(page, "Replace the stored one").click();
    await button(page, "Put back flight").waitFor();
    expect(await wcagViolations(page)).toEqual([]);
  });

  test("the worklist has what the screen's filters show", async () => {
    const page = await openApp(`${service.url}/analysis?listings=shops&register=register`);
    const finding = page.getByRole("region", { name: "The finding" });
    const name = await finding.getByRole("heading").first().innerText();
    await button(finding, "Dismiss").dblclick({ delay: 50 });
    await page.getByText("5 to review, 1 dismissed").waitFor();
    await page.getByLabel("Verdict").selectOption("dismissed");
    await button(page, "Worklist").click();
    const { text } = await downloaded(page, page.getByRole("menuitem", { name: "CSV" }));
    expect(parse(text, { columns: true, bom: true })).toMatchObject([{ name, verdict: "dismissed" }]);
  });

  test("a viewer is offered nothing that takes an editor", async () => {
    await service.api.post("/api/reference/remove", { name: "city.zip" });
    await addEveryRole(service);
    const page = await openApp(`${service.url}/town`);
    await signInAs(page, "viewer");
    await page.getByRole("region", { name: "Replaced or removed" }).waitFor();
    expect(await button(page, /^(Put back|Remove)/).count()).toBe(0);
    expect(await page.getByRole("tab").allInnerTexts()).toEqual(["Files", "Aliases", "Geocode a table"]);
    await page.goto(`${service.url}/analysis?listings=shops&register=register`);
    await button(page, /failed to geocode/).click();
    await page.getByRole("dialog").getByText("1 Lost Ln").waitFor();
    expect(await page.locator("a[href*='review']").count()).toBe(0);
  });
});
