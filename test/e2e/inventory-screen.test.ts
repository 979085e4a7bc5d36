import { describe, expect, test } from "vitest";
import { addEveryRole } from "../support/accounts.ts";
import { hasBrowser } from "../support/browser.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { importInto } from "../support/imports.ts";
import { shops } from "../support/northby.ts";
import { downloaded, openApp, signInAs, wcagViolations } from "../support/screens.ts";
import { serviceOn } from "../support/service.ts";

describe.skipIf(!hasBrowser)("the merged view", () => {
  const service = serviceOn(ANY_DATABASE);

  test("an editor lines up a field, settles a suggestion, splits and joins, and a visitor sees the result", async () => {
    const listed = (address) => [{ name: "Fable Owl", address, phone: "" }, ...shops(12, 100)];
    const into = (source, rows, asOf) => importInto(service, "shops", rows, { source, key: "name,address", asOf });
    await into("guide", listed("12 Mill Rd"), "2025-01-01");
    await into("guide", listed("40 Alder St"), "2025-04-01");
    await importInto(service, "shops", [{ Sign: "FABLE OWL", Address: "40 Alder St" }], { source: "survey" });
    await addEveryRole(service);
    const page = await openApp(`${service.url}/?layer=shops`);
    await signInAs(page, "editor");
    const [dialog, details] = [page.getByRole("dialog"), page.getByRole("complementary", { name: "Details" })];
    const press = (name, within = page) => within.getByRole("button", { name }).click();
    const check = (name) => press("Check the inventory").then(() => page.getByRole("menuitem", { name }).click());

    await page.getByRole("switch", { name: "One row for each" }).press("Space");
    await page.getByText("Merged from 14 listings. Not open, and left out: 1.").waitFor();
    await check("How the fields line up");
    await dialog.getByLabel("Sign of survey goes to").first().fill("name");
    await page.keyboard.press("Tab");
    await press("Save", dialog);
    await page.getByText("13 pins").waitFor();
    await check("Rows that may be one business");
    await dialog.getByText("Why: same name").waitFor();
    expect(await wcagViolations(page)).toEqual([]);
    await press("One business", dialog);
    await dialog.getByText("No two rows look like one business.").waitFor();
    await page.keyboard.press("Escape");
    await check("Vacant addresses");
    await press("Download", dialog);
    const file = await downloaded(page, page.getByRole("menuitem", { name: "As CSV" }));
    expect(String(file.text)).toContain("12 Mill Rd,2025-04-01,Fable Owl,moved to 40 Alder St");

    const [{ id }] = (await service.api.get("/layers/shops.geojson?merged=yes&q=owl")).features;
    await page.goto(`${service.url}/?layer=shops&merged.shops=yes&feature=${id}`);
    await press("Split", details);
    await details.getByRole("checkbox", { name: /in survey/ }).check();
    expect(await wcagViolations(page)).toEqual([]);
    await press("Split off the ticked listings", details);
    await page.getByText("14 pins").waitFor();
    await press("Join to another row", details);
    await dialog.getByRole("textbox").fill("owl");
    await press("Join to FABLE OWL", dialog);
    await details.getByText("survey: last seen").waitFor();

    await service.api.post("/api/layers/shops/public");
    await page.context().clearCookies();
    await page.goto(`${service.url}/embed?layer=shops&merged.shops=yes&feature=${id}`);
    await details.getByText("survey: last seen").waitFor();
    expect(await details.innerText()).not.toMatch(/Mill Rd|Split|editor/);
  });
});
