import { describe, expect, test } from "vitest";
import { addEveryRole, PASSWORD } from "../support/accounts.ts";
import { hasBrowser } from "../support/browser.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { csvOf, importInto } from "../support/imports.ts";
import { pagedAnswer, shops } from "../support/northby.ts";
import { openApp, wcagViolations } from "../support/screens.ts";
import { PATIENTLY, serviceOn } from "../support/service.ts";

describe.skipIf(!hasBrowser)("in a browser", () => {
  const service = serviceOn(ANY_DATABASE);
  const button = (page, name) => page.getByRole("button", { name, exact: true });

  async function openAs(role, path) {
    if (!(await service.api.get("/api/users")).length) await addEveryRole(service);
    const page = await openApp(service.url + path);
    await page.getByLabel("Name").fill(role);
    await page.getByLabel(/^Password/).fill(PASSWORD);
    await page.keyboard.press("Enter");
    return page;
  }

  async function set(page, tab, label, value) {
    await page.getByRole("tab", { name: tab }).click();
    await page.getByRole("dialog").getByLabel(label).fill(value);
  }

  test("two people change one source's settings, and each fault stands at its field", async () => {
    const site = await service.site(pagedAnswer(shops(25)));
    const source = await service.source(site, { name: "shared" });
    await source.crawl();
    site.answer = pagedAnswer(shops(22));
    await source.crawl();
    await service.api.post("/api/layers/shared/public");
    const stored = async () => (await service.api.get("/api/sources/shared/definition")).definition;
    const [admin, editor] = [await openAs("admin", "/sources/shared"), await openAs("editor", "/sources/shared")];
    await editor.getByText("3 records were not seen. They leave the map if still missing").waitFor();
    expect(await editor.getByText("Nothing differs").count()).toBe(0);
    await button(editor, "More actions").click();
    expect(await editor.getByRole("menuitem").allInnerTexts()).not.toContain("Remove");
    await editor.keyboard.press("Escape");
    for (const page of [admin, editor]) await button(page, "Settings").click();

    await set(admin, "Pages", "First pages", "example");
    await set(admin, "Safety", "Fewer records", "150");
    await admin.getByRole("tab", { name: "Schedule" }).click();
    await button(admin, "Save").click();
    await admin.getByText("Each begins with http://").waitFor();
    await set(admin, "Pages", "First pages", `${site.url}/1`);
    await admin.getByRole("tab", { name: "Safety" }).click();
    await admin.getByText("Give a number from 0% to 100%.").waitFor();
    expect(await wcagViolations(admin)).toEqual([]);
    await set(admin, "Safety", "Fewer records", "15");
    await set(admin, "Pages", "Most pages in a run", "70");
    await button(admin, "Save").dblclick();
    await expect.poll(async () => (await stored()).maxPages, PATIENTLY).toBe(70);

    await set(editor, "Pages", "Most pages in a run", "80");
    expect(await editor.getByLabel("First pages").isDisabled()).toBe(true);
    await button(editor, "Save").click();
    await button(editor, "Save mine").click();
    await expect.poll(stored, PATIENTLY).toMatchObject({ maxPages: 80, gate: { records: 0.15 } });

    await button(admin, "More actions").click();
    await admin.getByRole("menuitem", { name: "Put back earlier settings" }).click();
    await admin.getByText("Fewer records: 30%").waitFor();
    await button(admin, "Put back").last().click();
    await expect.poll(stored, PATIENTLY).toMatchObject({ maxPages: 5000, gate: { records: 0.3 } });
  });

  test("importing one of a layer's two files again replaces that one, and says what goes", async () => {
    await importInto(service, "wards", shops(10), { file: "north.csv", source: "north" });
    await importInto(service, "wards", shops(20, 10), { file: "south.csv", source: "south" });
    const page = await openAs("editor", "/sources/south");
    await page.getByRole("link", { name: "Import again" }).click();
    const file = { name: "newer.csv", mimeType: "text/csv", buffer: Buffer.from(csvOf(shops(5, 10))) };
    await page.locator("input[type=file]").setInputFiles(file);
    await page.getByText("Of the 20 records on the map, 5 are kept").waitFor();
    await button(page, "Import 5 rows").click();
    await page.getByRole("link", { name: "Look at it" }).click();
    await button(page, "Publish anyway").click();
    await page.getByText("It removes 15 records from the map at once.").waitFor();
    await button(page, "Publish").click();
    await expect.poll(async () => (await service.api.get("/api/layers/wards/count")).features, PATIENTLY).toBe(15);
  });
});
