import { describe, expect, test } from "vitest";
import { hasBrowser } from "../support/browser.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { importInto } from "../support/imports.ts";
import { startMailServer } from "../support/mail.ts";
import { shops } from "../support/northby.ts";
import { openApp, wcagViolations } from "../support/screens.ts";
import { serviceOn } from "../support/service.ts";
import { addAreas } from "../support/wards.ts";

describe.skipIf(!hasBrowser)("saved maps", () => {
  const service = serviceOn(ANY_DATABASE);

  test("a view is named, mailed to a ward, and opened again", async () => {
    const mail = await startMailServer();
    service.context.settings.GEOGLEAN_SMTP_URL = mail.url;
    await addAreas(service);
    await importInto(service, "shops", shops(5));
    const page = await openApp(`${service.url}/?layers=shops&q=Shop`);
    const button = (name) => page.getByRole("button", { name, exact: true });
    await button("Saved maps").click();
    await page.getByLabel("Name this map").fill("New shops");
    await page.keyboard.press("Enter");
    await button("Mail a digest").waitFor();
    expect(await wcagViolations(page)).toEqual([]);

    await button("Mail a digest").click();
    await page.getByRole("combobox", { name: "E-mail addresses" }).fill("harbour@council.example");
    await page.getByRole("combobox", { name: "Only in" }).click();
    await page.getByRole("option", { name: "Harbour Ward" }).last().click();
    await page.getByText("Add subscribers").click();
    await button("Subscribe").click();
    await button("Subscribe them").click();
    await button("Send the news now").waitFor();
    await importInto(service, "shops", [...shops(6), ...shops(1, 150)]);
    await button("Send the news now").click();
    await page.getByText("Sent 1 message.").waitFor();
    expect(mail.mails[0].message).toContain("Subject: New shops in Harbour Ward: 1 new");
    expect(await wcagViolations(page)).toEqual([]);
    await page.getByRole("button", { name: /sample/i }).press("Enter");
    await page.getByTitle("A sample digest").waitFor();
    expect(await wcagViolations(page)).toEqual([]);

    await page.goto(service.url);
    await button("Saved maps").click();
    await page.getByRole("button", { name: /^New shops/ }).click();
    await page.waitForURL(/layers=shops&q=Shop/);
  });
});
