import { readFileSync } from "node:fs";
import sharp from "sharp";
import { beforeAll, describe, expect, test } from "vitest";
import { readAnyPage } from "../../server/document/read-document.ts";
import { hasBrowser } from "../support/browser.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { importInto } from "../support/imports.ts";
import { downloaded, openApp, wcagViolations } from "../support/screens.ts";
import { serviceOn } from "../support/service.ts";

async function saved(page) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Download" }).click(),
  ]);
  return readFileSync(await file.path());
}

describe.skipIf(!hasBrowser)("the map", () => {
  const service = serviceOn(ANY_DATABASE);
  const open = () => openApp(`${service.url}/?layer=shops&background=none`);
  beforeAll(() =>
    importInto(service, "shops", [
      { name: "Mill Bakery", ref: "A1", address: "12 Mill Rd" },
      { name: "Quay Cafe", ref: "B2", address: "14 Quay St" },
      { name: "Lost Shop", ref: "C3", address: "9 Nowhere Blvd" },
    ]),
  );

  test("is printed with its table as a PDF, and with its pins at print resolution as a PNG", async () => {
    const page = await open();
    await page.getByRole("button", { name: "Print" }).click();
    await page.getByLabel("Number the features").check();
    expect(await wcagViolations(page)).toEqual([]);
    const { sheets } = await readAnyPage("map.pdf", await saved(page));
    const [first, second] = sheets.map(({ words }) => words.map(({ text }) => text).join(" "));
    expect(first).toMatch(/^Shops .*not shown: 1 of the layer's 3.*Sources: Shops/);
    expect(second.match(/\d (Mill Bakery|Quay Cafe)|Lost/g)).toHaveLength(2);

    await page.getByRole("button", { name: "Print" }).click();
    await page.getByText("PNG", { exact: true }).click();
    const png = sharp(await saved(page));
    expect(await png.metadata()).toMatchObject({ width: 3300, height: 2550, density: 300 });
    const map = await png.extract({ left: 150, top: 350, width: 2300, height: 1750 }).raw().toBuffer();
    expect(
      map.filter((red, at) => at % 3 === 0 && red > 240 && map[at + 1] > 190 && map[at + 2] < 90).length,
    ).toBeGreaterThan(200);
  });

  test("gains a spreadsheet's column, after showing what found no partner", async () => {
    const page = await open();
    await page.getByRole("button", { name: "Edit the layer" }).click();
    await page.getByRole("menuitem", { name: "Join a spreadsheet or layer" }).click();
    await page.getByLabel("Choose a spreadsheet").setInputFiles({
      name: "fees.csv",
      mimeType: "text/csv",
      buffer: Buffer.from("Licence,Fee\na1,$90\nb2,$40\nZ9,$5\n"),
    });
    await page.getByText("2 of the 3 rows of fees.csv found a partner.").waitFor();
    expect(await wcagViolations(page)).toEqual([]);
    expect((await downloaded(page, page.getByRole("button", { name: "Those with no partner" }))).text).toMatch(
      /Z9[\s\S]*Lost Shop/,
    );
    await page.getByRole("button", { name: "Join", exact: true }).click();
    await page.getByText("Shops now has Fee.").waitFor();
    await page.getByRole("button", { name: "Table" }).click();
    await page.getByText("$90").waitFor();
  });
});
