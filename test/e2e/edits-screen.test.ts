import { describe, expect, test } from "vitest";
import { addEveryRole } from "../support/accounts.ts";
import { hasBrowser } from "../support/browser.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { listPage, shops } from "../support/northby.ts";
import { openApp, signInAs, wcagViolations } from "../support/screens.ts";
import { serviceOn } from "../support/service.ts";
import { addAreas } from "../support/wards.ts";

describe.skipIf(!hasBrowser)("edits and private fields", () => {
  const service = serviceOn(ANY_DATABASE);

  test("a value is corrected, holds through a crawl that changes it, and is published without the phone", async () => {
    await addAreas(service);
    const site = await service.site(() => listPage(shops(3)));
    const source = await service.source(site, { name: "shops" });
    await source.crawl();
    await addEveryRole(service);
    const url = `${service.url}/?layer=shops&feature=${(await source.ids())["Shop 0"]}`;
    const page = await openApp(url);
    await signInAs(page, "admin");
    const details = page.getByRole("complementary", { name: "Details" });
    await details.getByRole("button", { name: "Edit Note" }).click();
    await page.getByRole("textbox", { name: "Note" }).fill("Closed on Mondays");
    await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
    await details.getByText(/Edited by admin.*Open since 1900/).waitFor();

    site.answer = () => listPage(shops(3).with(0, { ...shops(1)[0], note: "Open daily" }));
    await source.crawl();
    await page.reload();
    await page.getByText("Its source has changed 1 corrected value.").waitFor();
    await details.getByText(/has since changed from “Open since 1900” to “Open daily”/).waitFor();
    expect(await wcagViolations(page)).toEqual([]);
    await details.getByRole("button", { name: "Keep the edit" }).click();
    await page.getByText("Its source has changed").waitFor({ state: "detached" });

    await page.goto(`${service.url}/accounts`);
    await page.getByRole("tab", { name: "Public layers" }).click();
    await page.getByLabel("Shops is public").click({ force: true });
    await page.getByRole("checkbox", { name: "phone", checked: false }).waitFor();
    await page.getByRole("button", { name: "Make public" }).click();
    await page.getByRole("button", { name: /The public fields of Shops: 3 of/ }).waitFor();
    const published = await (await fetch(`${service.url}/layers/shops.csv`)).text();
    expect(published).toContain("Closed on Mondays");
    expect(published).not.toMatch(/phone|617-555/);

    await page.context().clearCookies();
    await page.goto(url);
    await signInAs(page, "viewer");
    await details.getByText(/Edited by admin/).waitFor();
    expect(await page.getByRole("button", { name: /^(Edit Note|Edit the layer|Undo|Hide this record)$/ }).count()).toBe(
      0,
    );
  });
});
